package myrmex.queue.site;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import myrmex.queue.load.Capacity;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Site;
import org.jspecify.annotations.Nullable;

/**
 * The site that a log gives evidence for, and how near its replay comes to the log.
 *
 * @param site at its own size: the capacity's most cores, or more if a job or the pools' loads show
 *     more
 * @param policy the one that matches the earlier part best; EASY without a test
 * @param test null if {@code untested} is not
 */
public record Calibration(
    Site site,
    BuiltInPolicy policy,
    List<Inference> inferred,
    @Nullable HoldOut test,
    @Nullable Untested untested)
    implements Serializable {
  /** Each part needs so many jobs with a wait. */
  public static final int LEAST_JOBS = 50;

  public static Calibration of(List<LoggedJob> jobs, Capacity capacity)
      throws InterruptedException {
    long cores =
        Math.max(capacity.mostCores(), jobs.stream().mapToLong(LoggedJob::cores).max().orElse(1));
    double[] submitsS =
        jobs.stream().filter(Sample::isScored).mapToDouble(LoggedJob::submitS).sorted().toArray();
    double splitS = splitOf(submitsS);
    int[] earlier = scored(jobs, job -> job.submitS() < splitS);
    int[] later = scored(jobs, job -> job.submitS() >= splitS);
    History known = new History(jobs, splitS);
    History whole = new History(jobs, Double.POSITIVE_INFINITY);
    Layout layout = Layout.of(jobs, known, whole, cores, capacity.isInferred());
    Site bare =
        layout.site().withHolds(jobs.stream().anyMatch(job -> job.eligibleS() > job.submitS()));
    if (Math.min(earlier.length, later.length) < LEAST_JOBS) {
      Site site = layout.withCalendar(bare, whole);
      return new Calibration(
          site, BuiltInPolicy.EASY, Inferences.of(site, layout, jobs), null, whyUntested(submitsS));
    }
    Sample.Trial fitted = new Fit(jobs, known, layout).best(bare);
    Site site = layout.withCalendar(fitted.site(), whole);
    double[] replayed = Sample.waits(jobs, site, fitted.policy());
    double[] plain = Sample.waits(jobs, Site.plain(site.cores()), BuiltInPolicy.EASY);
    HoldOut test =
        new HoldOut(
            splitS, part(jobs, earlier, replayed, plain), part(jobs, later, replayed, plain));
    return new Calibration(site, fitted.policy(), Inferences.of(site, layout, jobs), test, null);
  }

  /**
   * The median of the sorted times, or the next time if the jobs that share it are better earlier.
   */
  private static double splitOf(double[] submitsS) {
    if (submitsS.length == 0) {
      return 0;
    }
    double medianS = submitsS[submitsS.length / 2];
    long before = Arrays.stream(submitsS).filter(timeS -> timeS < medianS).count();
    int after = (int) Arrays.stream(submitsS).filter(timeS -> timeS > medianS).count();
    return after > before ? submitsS[submitsS.length - after] : medianS;
  }

  private static Untested whyUntested(double[] submitsS) {
    if (submitsS.length == 0) {
      return Untested.NO_WAITS;
    }
    double medianS = submitsS[submitsS.length / 2];
    long together = Arrays.stream(submitsS).filter(timeS -> timeS == medianS).count();
    return submitsS.length >= 2 * LEAST_JOBS && 2 * together > submitsS.length
        ? Untested.ONE_SUBMIT_TIME
        : Untested.TOO_FEW_JOBS;
  }

  private static int[] scored(List<LoggedJob> jobs, Predicate<LoggedJob> part) {
    return IntStream.range(0, jobs.size())
        .filter(place -> Sample.isScored(jobs.get(place)) && part.test(jobs.get(place)))
        .toArray();
  }

  private static HoldOut.Part part(
      List<LoggedJob> jobs, int[] places, double[] replayed, double[] plain) {
    return HoldOut.Part.of(
        places.length,
        WaitFigures.of(jobs, places, at -> jobs.get(at).waitS()),
        WaitFigures.of(jobs, places, at -> replayed[at]),
        WaitFigures.of(jobs, places, at -> plain[at]));
  }
}
