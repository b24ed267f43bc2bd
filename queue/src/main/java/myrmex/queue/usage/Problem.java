package myrmex.queue.usage;

import java.util.List;
import myrmex.queue.load.Utilisation;

/** Something in a log that an administrator could act on. */
public sealed interface Problem {
  /** What it cost; NaN if it costs waiting instead. */
  double coreHours();

  /** How long the runs concerned waited; NaN if it costs core-hours instead. */
  default double waitHours() {
    return Double.NaN;
  }

  /**
   * Runs that are clear cases of a waste.
   *
   * @param users those with such runs, the most waste first
   */
  record Wasted(Waste kind, WasteSum sum, List<Share> users) implements Problem {
    /** Whether the waste is of a request, and not of cores that were held. */
    boolean isOversized() {
      return kind == Waste.UNUSED_MEMORY || kind == Waste.UNUSED_WALL_TIME;
    }

    @Override
    public double coreHours() {
      return isOversized() ? Double.NaN : sum.wastedInCases();
    }

    @Override
    public double waitHours() {
      return isOversized() ? sum.waitHoursOfCases() : Double.NaN;
    }
  }

  /** Hosts on which runs fail more often than they should. */
  record FailingNodes(List<NodeRecord> nodes) implements Problem {
    @Override
    public double coreHours() {
      return nodes.stream().mapToDouble(NodeRecord::excessCoreHours).sum();
    }
  }

  /**
   * Cores that stood free although jobs waited. No work is lost by that, but it comes later.
   *
   * @param all the waits of all runs
   */
  record IdleWhileWaiting(Utilisation load, Waits all) implements Problem {
    /** On average. */
    public double freeCores() {
      return load.idle().whileWaitingCoreHours() / load.coveredHours();
    }

    /** Of the cores that jobs waited for. */
    public double share() {
      return Math.min(1, freeCores() / load.cluster().meanWaitingCores());
    }

    @Override
    public double coreHours() {
      return Double.NaN;
    }

    @Override
    public double waitHours() {
      return share() * all.eligibleHours();
    }
  }

  /** Cores that were hardly ever asked for. */
  record SpareCores(Utilisation load) implements Problem {
    public double cores() {
      return load.capacity().cores() - load.idle().demandP95Cores();
    }

    @Override
    public double coreHours() {
      return cores() * load.coveredHours();
    }
  }

  /**
   * A queue in which many jobs wait for hours.
   *
   * @param sizes the waits of all queues' runs, by size
   */
  record LongWaits(Waits queue, List<Waits> sizes) implements Problem {
    @Override
    public double coreHours() {
      return Double.NaN;
    }

    @Override
    public double waitHours() {
      return queue.eligibleHours();
    }
  }
}
