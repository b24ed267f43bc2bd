package myrmex.queue.site;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.queue.load.Capacity;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;
import org.jspecify.annotations.Nullable;

/**
 * The site that a log gives evidence for, and how near its replay comes to the log.
 *
 * @param site at its own size: the capacity's most cores, or the largest job's if those are more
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
    Site plain = Site.plain(cores);
    long held = jobs.stream().filter(job -> job.eligibleS() > job.submitS()).count();
    Site site = new Site(plain.pools(), List.of(), held > 0);
    List<Inference> inferred =
        held == 0
            ? List.of()
            : List.of(
                new Inference(
                    Inference.Kind.ELIGIBLE_TIMES,
                    null,
                    List.of(),
                    null,
                    null,
                    null,
                    null,
                    held,
                    null));
    int[] known =
        IntStream.range(0, jobs.size())
            .filter(at -> jobs.get(at).counted() && jobs.get(at).waitS() >= 0)
            .toArray();
    if (known.length == 0) {
      return new Calibration(site, BuiltInPolicy.EASY, inferred, null, Untested.NO_WAITS);
    }
    double splitS =
        IntStream.of(known)
            .mapToDouble(at -> jobs.get(at).submitS())
            .sorted()
            .toArray()[known.length / 2];
    int[] earlier = IntStream.of(known).filter(at -> jobs.get(at).submitS() < splitS).toArray();
    int[] later = IntStream.of(known).filter(at -> jobs.get(at).submitS() >= splitS).toArray();
    if (earlier.length < LEAST_JOBS) {
      return new Calibration(site, BuiltInPolicy.EASY, inferred, null, Untested.TOO_FEW_JOBS);
    }
    double[] replayed = underEasy(jobs, site);
    double[] plainly = underEasy(jobs, plain);
    return new Calibration(
        site,
        BuiltInPolicy.EASY,
        inferred,
        new HoldOut(
            splitS, part(jobs, earlier, replayed, plainly), part(jobs, later, replayed, plainly)),
        null);
  }

  private static double[] underEasy(List<LoggedJob> jobs, Site site) throws InterruptedException {
    return new Replay(jobs, site, 1).waits(() -> BuiltInPolicy.EASY.create(ColonySettings.DEFAULT));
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
