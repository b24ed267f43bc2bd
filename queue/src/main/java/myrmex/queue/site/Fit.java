package myrmex.queue.site;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.replay.Limit;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Outage;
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
    if (best.distance() == 0) {
      return best;
    }
    List<UnaryOperator<Site>> kept = new ArrayList<>();
    for (UnaryOperator<Site> rule : proposals(site)) {
      Site ruled = rule.apply(best.site());
      Trial trial = ruled.equals(best.site()) ? best : recent.trial(ruled, best.policy());
      if (gains(best, trial)) {
        best = trial;
        kept.add(rule);
      }
    }
    if (!kept.isEmpty()) {
      trials = underEachPolicy(best.site());
      best = bestOf(trials);
    }
    UsableShare roughly = new UsableShare(recent, earlier, site.cores());
    for (Trial trial : trials) {
      if (trial.bias() < 0 && best.distance() > LEAST_GAIN) {
        best = better(best, roughly.search(trial.site(), trial, 2));
      }
    }
    best = pruned(best, site, kept);
    if (UsableShare.of(best.site()) == 1) {
      return best;
    }
    // Near saturation a backlog takes months to build up, so the share needs more of the log.
    return new UsableShare(new Sample(jobs, earlier.untilS, MANY_JOBS), earlier, site.cores())
        .search(best.site(), trials.get(POLICIES.indexOf(best.policy())), 3);
  }

  /** Drops the rules that only stood in for those found after them. */
  private Trial pruned(Trial fitted, Site unruled, List<UnaryOperator<Site>> rules)
      throws InterruptedException {
    Trial best = fitted;
    List<UnaryOperator<Site>> kept = new ArrayList<>(rules);
    for (UnaryOperator<Site> doubted : rules) {
      Site site = UsableShare.set(unruled, UsableShare.of(fitted.site()));
      kept.remove(doubted);
      for (UnaryOperator<Site> rule : rules) {
        site = kept.contains(rule) ? rule.apply(site) : site;
      }
      Trial without = recent.trial(site, best.policy());
      if (gains(without, best)) {
        kept.add(doubted);
      } else {
        best = without;
      }
    }
    return best;
  }

  /** Each adds one kind of rule to a site, if there is evidence for it. */
  private List<UnaryOperator<Site>> proposals(Site site) {
    double cycleS = Cycle.of(earlier, site.cores());
    Site timed = site.withTimetable(Timetables.of(earlier));
    // A timetable accounts for some of the idle time, which is then no outage.
    List<Outage> outages = Outages.of(earlier, timed);
    Hosts hosts = layout.hosts();
    List<Limits> limits =
        IntStream.range(0, pools.size())
            .mapToObj(pool -> new Limits(pools.get(pool), site.pools().get(pool)))
            .toList();
    return List.of(
        other -> other.withCycle(cycleS),
        other -> other.withTimetable(timed.timetable()).withOutages(outages),
        inEachPool(pools, pool -> WholeNodes.of(pool, hosts), Pool::withNodeCores),
        inEachPool(limits, pool -> pool.ofQueues(hosts), Fit::limited),
        inEachPool(limits, Limits::ofUsers, Fit::limited));
  }

  private static <E, R> UnaryOperator<Site> inEachPool(
      List<E> evidence, Function<E, R> infer, BiFunction<Pool, R, Pool> apply) {
    List<R> rules = evidence.stream().map(infer).toList();
    return site ->
        site.withPools(
            IntStream.range(0, rules.size())
                .mapToObj(pool -> apply.apply(site.pools().get(pool), rules.get(pool)))
                .toList());
  }

  private static Pool limited(Pool pool, List<Limit> more) {
    return pool.withLimits(Stream.concat(pool.limits().stream(), more.stream()).toList());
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
    return gains(kept, other) ? other : kept;
  }

  private static boolean gains(Trial from, Trial to) {
    return from.distance() - to.distance() > Math.min(LEAST_GAIN, from.distance() / 10);
  }
}
