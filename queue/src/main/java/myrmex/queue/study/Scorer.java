package myrmex.queue.study;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import myrmex.queue.Run;
import myrmex.queue.SizeClass;
import myrmex.queue.replay.LoggedJob;
import org.jspecify.annotations.Nullable;

/** Turns the waits of a log's jobs into figures. Only counted jobs with a wait enter them. */
public final class Scorer implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final double WEEK_S = 7 * 24 * Run.HOUR;

  private final List<LoggedJob> jobs;
  private final int[] counted;
  private final double fromS;
  private final boolean cut;

  /** By the logged submission, so a job keeps its week under another load. Empty ones have none. */
  private final int[] weekOf;

  private final int weeks;
  private final WeekBootstrap bootstrap;
  private final List<Group> groups = new ArrayList<>();
  private final List<int[]> members = new ArrayList<>();

  Scorer(Workload workload, long seed) {
    jobs = workload.jobs();
    counted = IntStream.range(0, jobs.size()).filter(job -> jobs.get(job).counted()).toArray();
    fromS = Math.max(workload.fromS(), jobs.get(counted[0]).submitS());
    cut = Double.isFinite(workload.fromS()) || counted.length < jobs.size();
    weekOf = new int[jobs.size()];
    int found = 0;
    double last = -1;
    for (int job : counted) {
      double week = Math.max(0, Math.floor((jobs.get(job).submitS() - fromS) / WEEK_S));
      found += week > last ? 1 : 0;
      last = week;
      weekOf[job] = found - 1;
    }
    weeks = found;
    bootstrap = new WeekBootstrap(weeks, seed);
    split(job -> SizeClass.of(job.cores())).entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Comparator.comparingLong(SizeClass::mostCores)))
        .forEach(size -> add(Group.By.SIZE, size.getKey().toString(), size.getValue()));
    addLargestFirst(Group.By.QUEUE, split(job -> job.owner().queue()));
    addLargestFirst(Group.By.USER, split(job -> job.owner().user()));
  }

  private <K> Map<K, IntArrayList> split(Function<LoggedJob, K> keyOf) {
    Map<K, IntArrayList> parts = new HashMap<>();
    for (int job : counted) {
      parts.computeIfAbsent(keyOf.apply(jobs.get(job)), unused -> new IntArrayList()).add(job);
    }
    return parts;
  }

  private void addLargestFirst(Group.By by, Map<String, IntArrayList> parts) {
    record Part(String name, IntArrayList own, double coreS) {}
    parts.entrySet().stream()
        .map(
            part ->
                new Part(
                    part.getKey(),
                    part.getValue(),
                    part.getValue().intStream().mapToDouble(this::coreSecondsOf).sum()))
        .sorted(Comparator.comparingDouble(Part::coreS).reversed().thenComparing(Part::name))
        .forEach(part -> add(by, part.name(), part.own()));
  }

  private double coreSecondsOf(int job) {
    return jobs.get(job).cores() * jobs.get(job).runS();
  }

  private void add(Group.By by, String name, IntArrayList own) {
    groups.add(new Group(by, name));
    members.add(own.toIntArray());
  }

  List<LoggedJob> jobs() {
    return jobs;
  }

  /** The size classes from the smallest, then the queues and the users by their core-hours. */
  public List<Group> groups() {
    return groups;
  }

  /** Those in which a counted job was submitted. */
  public int weeks() {
    return weeks;
  }

  /** The change of the mean wait, from the second score to the first. */
  public Change waitChange(Score score, Score base) {
    return bootstrap.change(
        score.weekly().waitS, score.weekly().jobs, base.weekly().waitS, base.weekly().jobs);
  }

  /** Likewise of the mean bounded slowdown. */
  public Change slowdownChange(Score score, Score base) {
    return bootstrap.change(
        score.weekly().slowdown, score.weekly().jobs, base.weekly().slowdown, base.weekly().jobs);
  }

  /** The figures of the log itself, on a cluster of this size. */
  Score logged(long cores) {
    double[] waits = jobs.stream().mapToDouble(LoggedJob::waitS).toArray();
    return score(waits, busy().logged() / cores);
  }

  /** The figures of a replay under this load. */
  Score replayed(double[] submits, double[] waits, double load, long cores) {
    double[] starts = new double[waits.length];
    Arrays.setAll(starts, job -> submits[job] + waits[job]);
    return score(waits, Math.min(1, busy().replayed(submits, starts, load) / cores));
  }

  private BusyCores busy() {
    return new BusyCores(jobs, fromS, cut);
  }

  double meanWaitS(double[] waits) {
    return IntStream.of(known(counted, waits)).mapToDouble(job -> waits[job]).average().orElse(0);
  }

  /** The least wait that this share of the jobs does not exceed. */
  double quantile(double[] waits, double share) {
    return quantileOf(sorted(known(counted, waits), waits), share);
  }

  private Score score(double[] waits, double utilisation) {
    int[] all = known(counted, waits);
    return new Score(
        figuresOf(all, waits, utilisation),
        members.stream().map(own -> figuresOf(known(own, waits), waits, Double.NaN)).toList(),
        sumsOf(all, waits));
  }

  private static int[] known(int[] own, double[] waits) {
    return IntStream.of(own).filter(job -> !Double.isNaN(waits[job])).toArray();
  }

  private static double[] sorted(int[] own, double[] waits) {
    double[] sorted = new double[own.length];
    Arrays.setAll(sorted, place -> waits[own[place]]);
    Arrays.sort(sorted);
    return sorted;
  }

  private WeeklySums sumsOf(int[] own, double[] waits) {
    WeeklySums sums = new WeeklySums(weeks);
    for (int job : own) {
      sums.jobs[weekOf[job]]++;
      sums.waitS[weekOf[job]] += waits[job];
      sums.slowdown[weekOf[job]] += jobs.get(job).boundedSlowdown(waits[job]);
    }
    return sums;
  }

  private QueueFigures figuresOf(int[] own, double[] waits, double utilisation) {
    WeeklySums sums = sumsOf(own, waits);
    double[] sorted = sorted(own, waits);
    return new QueueFigures(
        own.length,
        WeekBootstrap.meanOf(sums.waitS, sums.jobs),
        quantileOf(sorted, 0.5),
        quantileOf(sorted, 0.95),
        quantileOf(sorted, 1),
        WeekBootstrap.meanOf(sums.slowdown, sums.jobs),
        utilisation,
        new QueueFigures.Intervals(
            bootstrap.ofMean(sums.waitS, sums.jobs),
            quantileInterval(own, waits, sorted, sums, 0.5),
            quantileInterval(own, waits, sorted, sums, 0.95),
            bootstrap.ofMean(sums.slowdown, sums.jobs)));
  }

  private static double quantileOf(double[] sorted, double share) {
    // 0.07 × 100 is a little over 7.
    int rank = (int) Math.ceil(share * sorted.length - 1e-7);
    return sorted.length == 0 ? Double.NaN : sorted[Math.max(1, Math.min(sorted.length, rank)) - 1];
  }

  /** Woodruff's: the interval of the share of the jobs within the quantile, turned into waits. */
  private @Nullable Interval quantileInterval(
      int[] own, double[] waits, double[] sorted, WeeklySums sums, double share) {
    double quantile = quantileOf(sorted, share);
    double[] within = new double[weeks];
    for (int job : own) {
      within[weekOf[job]] += waits[job] <= quantile ? 1 : 0;
    }
    Interval shares = bootstrap.ofMean(within, sums.jobs);
    double found = WeekBootstrap.meanOf(within, sums.jobs);
    return shares == null
        ? null
        : new Interval(
            quantileOf(sorted, share + found - shares.high()),
            quantileOf(sorted, share + found - shares.low()));
  }
}
