package myrmex.queue.policy;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.colony.Mechanism;
import myrmex.colony.order.FreeCores;
import myrmex.colony.order.OrderSearch;
import myrmex.colony.order.TimePrices;
import myrmex.queue.policy.Shortlist.Candidate;

/** Lets the colony plan the queue with forecast run times, and starts what the plan starts now. */
final class ColonyPolicy implements Policy {
  /** A job that declined a price is offered a new one after at most this time. */
  private static final double NEW_PRICE_S = 1800;

  private final RunTimes times = new RunTimes();
  private final Batches batches = new Batches(times);
  private final ExpectedEnds ends = new ExpectedEnds(times);
  private final Patience patience = new Patience();
  private final TimePrices prices = new TimePrices();
  private final Set<Job> newcomers = new LinkedHashSet<>();
  private final OrderSearch search;
  private final boolean priced;

  ColonyPolicy(ColonySettings settings) {
    search = new OrderSearch(settings.seed(), settings.steps(), settings.without());
    priced = !settings.without().contains(Mechanism.PRICES);
  }

  @Override
  public void queued(Job job) {
    batches.add(job);
    newcomers.add(job);
  }

  @Override
  public void withdrawn(Job job) {
    batches.remove(job);
    if (!newcomers.remove(job)) {
      patience.withdrawn(job);
    }
  }

  @Override
  public void ended(Job job, double runS) {
    times.ended(job, runS);
    ends.ended(job);
    patience.ended(job, runS);
  }

  @Override
  public void schedule(Cluster cluster) {
    patience.advanceTo(cluster.nowS());
    for (Job job : newcomers) {
      if (patience.queued(job, cluster)) {
        prices.arrived(batches.of(job).claimOf(job, patience), cluster.nowS());
      }
    }
    newcomers.clear();
    boolean again = true;
    while (again && batches.anyWithin(cluster.freeCores())) {
      Job oldest = patience.longestWaiting();
      if (patience.isDue(oldest) && oldest.cores() <= cluster.freeCores()) {
        start(oldest, cluster);
      } else {
        again = new Pass(cluster).run();
      }
    }
  }

  private void start(Job job, Cluster cluster) {
    batches.remove(job);
    patience.started(job);
    ends.started(job, cluster.nowS());
    cluster.start(job);
  }

  /** One plan, and the starts that follow from it. */
  private final class Pass {
    private final Cluster cluster;
    private final Shortlist shortlist = new Shortlist(batches, patience);
    private final Promise promise;

    /** As the running jobs leave them. */
    private final FreeCores unused;

    /** As the plan leaves them. */
    private final FreeCores unplanned = new FreeCores();

    Pass(Cluster cluster) {
      this.cluster = cluster;
      this.unused = ends.outlook(cluster);
      this.promise = patience.promise(cluster, unused);
      unplanned.set(unused);
    }

    /** Whether another pass may start more. */
    boolean run() {
      Job oldest = patience.longestWaiting();
      boolean due = patience.isDue(oldest);
      if (due) {
        unplanned.reserve(oldest.cores(), batches.of(oldest).claimOf(oldest, patience).seconds());
      }
      // A job that fits but may not start stays out of the plan, so that it keeps no cores idle.
      shortlist.choose(
          first -> first.job().cores() > cluster.freeCores() || mayStart(first),
          job -> due && job.number() == oldest.number());
      List<Candidate> fillers = shortlist.fillers;
      if (shortlist.planned.stream().noneMatch(this::fits)
          && fillers.stream().noneMatch(this::fits)) {
        return false;
      }
      long before = cluster.freeCores();
      followPlan(shortlist.planned);
      if (cluster.freeCores() == before) {
        fillers.forEach(this::tryToStart);
      }
      return cluster.freeCores() < before
          && (!fillers.isEmpty() || !cluster.waiting().contains(oldest));
    }

    private void followPlan(List<Candidate> planned) {
      double[] startS = search.plan(unplanned, planned.stream().map(Candidate::claim).toList());
      IntStream.range(0, startS.length)
          .boxed()
          .sorted(Comparator.comparingDouble(job -> startS[job]))
          .map(planned::get)
          .forEachOrdered(
              next -> {
                if (!tryToStart(next)) {
                  unplanned.reserve(next.claim().cores(), next.claim().seconds());
                }
              });
    }

    private boolean fits(Candidate candidate) {
      return unplanned.fitsNow(candidate.claim().cores(), candidate.claim().seconds());
    }

    private boolean mayStart(Candidate candidate) {
      if (!promise.allows(candidate.job(), candidate.batch().forecast())) {
        return false;
      }
      double nowS = cluster.nowS();
      if (priced
          && !prices.affords(
              candidate.claim(), unused, shortlist.queueUrgency(), patience.crowding(), nowS)) {
        cluster.wakeAt(nowS + Math.ceil(Math.min(NEW_PRICE_S, patience.measureS() / 4)));
        return false;
      }
      return true;
    }

    private boolean tryToStart(Candidate candidate) {
      if (!fits(candidate) || !mayStart(candidate)) {
        return false;
      }
      Job job = candidate.job();
      double seconds = candidate.claim().seconds();
      unplanned.take(job.cores(), seconds);
      unused.take(job.cores(), seconds);
      promise.started(job, seconds);
      start(job, cluster);
      return true;
    }
  }
}
