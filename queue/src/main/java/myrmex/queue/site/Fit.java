package myrmex.queue.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.replay.Limit;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Pool;
import myrmex.queue.replay.Site;
import myrmex.queue.site.Sample.Trial;

/**
 * Chooses the policy and the rules, from what had happened by the split. The evidence proposes each
 * kind of rule, and it is kept if it brings the replay nearer to the log.
 */
final class Fit {
  /** The first wins a tie. */
  private static final List<BuiltInPolicy> POLICIES =
      List.of(
          BuiltInPolicy.EASY,
          BuiltInPolicy.EASY_PLUS_PLUS,
          BuiltInPolicy.FAIR_SHARE,
          BuiltInPolicy.CONSERVATIVE,
          BuiltInPolicy.FCFS);

  /** The jobs on which models are compared, and those on which the usable share is settled. */
  private static final int FEW_JOBS = 15_000;

  private static final int MANY_JOBS = 120_000;

  /** A change must take this off the distance, or a tenth of it. */
  private static final double LEAST_GAIN = 0.01;

  private static final double LEAST_USABLE = 0.7;
  private static final int HALVINGS = 3;

  private final List<LoggedJob> jobs;
  private final History earlier;
  private final Layout layout;
  private final List<History> pools;
  private final Sample recent;

  Fit(List<LoggedJob> jobs, History earlier, Layout layout) {
    this.jobs = jobs;
    this.earlier = earlier;
    this.layout = layout;
    this.pools = layout.split(earlier);
    this.recent = new Sample(jobs, earlier.untilS, FEW_JOBS);
  }

  /** Its site has the calendar up to the split. */
  Trial best(Site bare) throws InterruptedException {
    Site site = layout.withCalendar(bare, earlier);
    List<Trial> trials = underEachPolicy(site);
    Trial best = bestOf(trials);
    for (UnaryOperator<Site> rule : rules()) {
      Site ruled = rule.apply(best.site());
      if (!ruled.equals(best.site())) {
        best = better(best, recent.trial(ruled, best.policy()));
      }
    }
    if (!best.site().equals(site)) {
      trials = underEachPolicy(best.site());
      best = bestOf(trials);
    }
    for (Trial trial : trials) {
      if (trial.bias() < 0 && best.distance() > LEAST_GAIN) {
        best = better(best, withUsableShare(trial, recent));
      }
    }
    if (best.site().pools().get(0).usableShare() < 1 && recent.size() >= FEW_JOBS) {
      // Near saturation a backlog takes months to build up.
      return withUsableShare(best, new Sample(jobs, earlier.untilS, MANY_JOBS));
    }
    return best;
  }

  private List<UnaryOperator<Site>> rules() {
    Hosts hosts = layout.hosts();
    return List.of(
        site -> site.withCycle(Cycle.of(earlier, site.cores())),
        this::withTimetable,
        site -> inEachPool(site, (pool, own) -> pool.withNodeCores(WholeNodes.of(own, hosts))),
        site -> inEachPool(site, (pool, own) -> limited(pool, new Limits(own, pool).ofUsers())),
        site ->
            inEachPool(site, (pool, own) -> limited(pool, new Limits(own, pool).ofQueues(hosts))));
  }

  /** A timetable accounts for some of the idle time, which is then no outage. */
  private Site withTimetable(Site site) {
    Site timed = site.withTimetable(Timetables.of(earlier));
    return timed.equals(site) ? site : timed.withOutages(Outages.of(earlier, timed));
  }

  private static Pool limited(Pool pool, List<Limit> more) {
    return pool.withLimits(Stream.concat(pool.limits().stream(), more.stream()).toList());
  }

  private Site inEachPool(Site site, BiFunction<Pool, History, Pool> change) {
    return site.withPools(
        IntStream.range(0, pools.size())
            .mapToObj(pool -> change.apply(site.pools().get(pool), pools.get(pool)))
            .toList());
  }

  private List<Trial> underEachPolicy(Site site) throws InterruptedException {
    List<Trial> trials = new ArrayList<>();
    for (BuiltInPolicy policy : POLICIES) {
      trials.add(recent.trial(site, policy));
    }
    return trials;
  }

  private static Trial bestOf(List<Trial> trials) {
    return trials.stream().reduce(Fit::better).orElseThrow();
  }

  private static Trial better(Trial kept, Trial other) {
    double gain = kept.distance() - other.distance();
    return gain > Math.min(LEAST_GAIN, kept.distance() / 10) ? other : kept;
  }

  /**
   * Bisects for the share at which the replayed waits are as long as the logged ones. Cores that
   * were busy for half of the time were usable, so the share is no less than theirs.
   */
  private Trial withUsableShare(Trial model, Sample sample) throws InterruptedException {
    double busy = earlier.busy.usualPeak(sample.fromS(), earlier.untilS, 0.5);
    double low = Math.min(1, Math.max(LEAST_USABLE, busy / model.site().cores()));
    double high = 1;
    Trial best = null;
    for (int step = 0; step < HALVINGS; step++) {
      double share = (low + high) / 2;
      Trial trial =
          sample.trial(
              model.site().withEachPool(pool -> pool.withUsableShare(share)), model.policy());
      best = best == null || trial.distance() < best.distance() ? trial : best;
      if (trial.bias() < 0) {
        high = share;
      } else {
        low = share;
      }
    }
    return Objects.requireNonNull(best);
  }
}
