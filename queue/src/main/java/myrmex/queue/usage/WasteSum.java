package myrmex.queue.usage;

import myrmex.queue.Run;

/** One kind of waste, over a group of runs. Its figures are NaN if the log shows it for none. */
public final class WasteSum {
  private long judgedRuns;
  private double judgedCoreHours;
  private double held;
  private double wasted;
  private long cases;
  private double wastedInCases;
  private double waitHoursOfCases;

  void add(Waste kind, Run run) {
    double amount = kind.held(run);
    if (Double.isNaN(amount)) {
      return;
    }
    double used = kind.usedShare(run);
    judgedRuns++;
    judgedCoreHours += run.coreHours();
    held += amount;
    wasted += amount * (1 - used);
    if (kind.isClearCase(run, used)) {
      cases++;
      wastedInCases += amount * (1 - used);
      waitHoursOfCases += run.queuedS() > 0 ? run.queuedS() / Run.HOUR : 0;
    }
  }

  private double ifKnown(double figure) {
    return judgedRuns == 0 ? Double.NaN : figure;
  }

  /** The runs for which the log can show it. */
  public long judgedRuns() {
    return judgedRuns;
  }

  public double judgedCoreHours() {
    return judgedCoreHours;
  }

  /** What those runs held or requested, in the unit of the waste. */
  public double held() {
    return ifKnown(held);
  }

  public double wasted() {
    return ifKnown(wasted);
  }

  /** The runs that are a {@link Waste#isClearCase clear case}. */
  public double cases() {
    return ifKnown((double) cases);
  }

  public double wastedInCases() {
    return ifKnown(wastedInCases);
  }

  double waitHoursOfCases() {
    return waitHoursOfCases;
  }
}
