package myrmex.queue;

import java.io.Serializable;
import java.util.List;

/**
 * An attempt of a job. What the log does not show is NaN, or an empty name.
 *
 * @param waitS from its submission to its start
 * @param eligibleWaitS the part of that in which no hold or dependency kept it back
 * @param showsTimeout whether the log would show it, had the run hit its wall time
 */
public record Run(
    Owner owner,
    double waitS,
    double eligibleWaitS,
    double startS,
    double endS,
    double durationS,
    Request request,
    Use use,
    List<Host> hosts,
    Ending ending,
    boolean showsTimeout) {
  public static final double HOUR = 3600;

  /** Whose it is. */
  public record Owner(String user, String account, String queue) implements Serializable {}

  /** What it was given. */
  public record Request(long cores, double gpus, double memoryBytes, double timeS) {}

  /**
   * What it did with that.
   *
   * @param coreTimeS the core-seconds that it held
   * @param cpuShare CPU time over core time
   */
  public record Use(double coreTimeS, double cpuShare, double memoryBytes) {}

  /** Its cores on one host. */
  public record Host(String name, long cores) implements Serializable {}

  /** 0 for a run whose end is not logged. */
  public double coreHours() {
    return Double.isNaN(use.coreTimeS()) ? 0 : use.coreTimeS() / HOUR;
  }

  /** Its eligible wait, or else all of it. */
  public double queuedS() {
    return Double.isNaN(eligibleWaitS) ? waitS : eligibleWaitS;
  }

  public double hours() {
    return durationS / HOUR;
  }
}
