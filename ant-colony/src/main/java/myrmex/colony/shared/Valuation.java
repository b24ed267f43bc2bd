package myrmex.colony.shared;

import java.util.Arrays;
import myrmex.colony.Indices;
import myrmex.colony.LowerBound;
import myrmex.colony.Workload;

/**
 * A worth for each task, and for each type the most worth that one VM can get done in a unit of
 * time. Any such pair bounds both the makespan and the cost of the timelines within a {@link Span}.
 */
final class Valuation {
  /** Covers the rounding of the sums. */
  private static final double SAFETY = 1e-11;

  final double[] worthOfTask;
  final double[] paceOfType;
  final LowerBound.Source source;
  private final Span span;
  private final double total;

  Valuation(Span span, double[] worthOfTask, double[] paceOfType, LowerBound.Source source) {
    this.span = span;
    this.worthOfTask = worthOfTask;
    this.paceOfType = paceOfType;
    this.source = source;
    total = Arrays.stream(worthOfTask).sum() * (1 - SAFETY);
  }

  /** The first time by which the VMs can have done the worth of all tasks. */
  double makespan() {
    Workload workload = span.workload;
    double pace = 0;
    double missed = 0;
    double end = 0;
    for (int machine : Indices.sortedBy(workload.machines(), workload::opens)) {
      double opens = workload.opens(machine);
      if (opens > span.end || (pace > 0 && end <= opens)) {
        break;
      }
      pace += paceOfType[span.problem.typeOf(machine)];
      missed += paceOfType[span.problem.typeOf(machine)] * opens;
      end = pace > 0 ? (total + missed * (1 - SAFETY)) / pace : 0;
    }
    return Math.min(span.end, total > 0 ? Math.max(end, afterReleases()) : 0);
  }

  /** The tasks that are released from some time on must be done after it. */
  private double afterReleases() {
    Workload workload = span.workload;
    if (!workload.hasReleaseTimes()) {
      return 0;
    }
    double pace = 0;
    for (int type = 0; type < paceOfType.length; type++) {
      pace += paceOfType[type] * span.machines[type];
    }
    double later = 0;
    double end = 0;
    for (int task : Indices.sortedBy(workload.tasks(), task -> -workload.release(task))) {
      later += worthOfTask[task];
      end = Math.max(end, workload.release(task) + later / pace);
    }
    return end * (1 - SAFETY);
  }

  /** The tasks' worth, less what the VMs could earn above their prices if they never idled. */
  double cost() {
    double cost = total;
    for (int type = 0; type < paceOfType.length; type++) {
      double margin = paceOfType[type] * (1 + SAFETY) - span.problem.priceOfType(type);
      cost -= span.openTime[type] * Math.max(0, margin);
    }
    return Math.max(0, cost);
  }
}
