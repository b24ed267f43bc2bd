package myrmex.colony.shared;

import java.util.Arrays;
import myrmex.colony.Workload;
import myrmex.colony.timeline.Bound;

/** The best prices that {@link AreaPrices} and {@link FillingPrices} find, and what they prove. */
public final class FillingProgramme {
  /** With more types, a unit of each resource has one price throughout the fleet. */
  private static final int MOST_TYPES = 256;

  final Programme programme;
  final Valuation valuation;
  private final double[] timeOfType;

  private FillingProgramme(Programme programme, boolean fillings) {
    this.programme = programme;
    AreaPrices areas = new AreaPrices(programme);
    Valuation best = areas.ofOneResource();
    double[] times = new double[programme.types];
    if (programme.types <= MOST_TYPES && programme.span.end > 0) {
      SizeTable table = new SizeTable(programme.span, programme.sizes);
      best = programme.better(best, areas.best(table));
      if (fillings) {
        FillingPrices prices = new FillingPrices(programme, table);
        best = prices.improve(best);
        times = prices.timeOfType;
      }
    }
    valuation = best;
    timeOfType = times;
  }

  /** For the makespan of the timelines that end by {@code cap}. Each task alone must. */
  static FillingProgramme shortest(Workload workload, double cap, boolean fillings) {
    return new FillingProgramme(new Programme(new Span(workload, cap), false), fillings);
  }

  /** For the cost of VMs that are paid while they work. Each task alone must meet the deadline. */
  public static FillingProgramme cheapest(Workload workload, double deadline) {
    return new FillingProgramme(new Programme(new Span(workload, deadline), true), true);
  }

  /** On the makespan, or on the cost. */
  public Bound bound() {
    return new Bound(programme.boundOf(valuation), valuation.source);
  }

  /** For how long the solution runs the type's VMs in all; 0 if there are too many types. */
  public double timeOfType(int type) {
    return timeOfType[type];
  }

  /** What all tasks are worth at the prices of the bound. */
  public double worth() {
    return Arrays.stream(valuation.worthOfTask).sum();
  }

  /** The most of that worth that one VM of the type gets done in a unit of time. */
  public double paceOfType(int type) {
    return valuation.paceOfType[type];
  }
}
