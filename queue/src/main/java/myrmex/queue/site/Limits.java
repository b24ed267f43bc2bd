package myrmex.queue.site;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import myrmex.queue.replay.Limit;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Pool;
import org.jspecify.annotations.Nullable;

/** Infers the limits of a pool's users, and the caps of its queues. */
final class Limits {
  /** A limit at which so many users have waited is taken to hold for all. */
  private static final int LEAST_USERS = 3;

  /** A bound above this share of the pool cannot be told from a full pool. */
  private static final double MOST_SHARE = 0.8;

  /** Sites change their limits, so the evidence is that of the last starts. */
  private static final int MOST_STARTS = 20_000;

  private final History pool;
  private final long cores;
  private final TreeMap<Double, Double> shares = new TreeMap<>();
  private final double sinceS;

  /** Empty if the pool has only one. */
  private final Map<String, List<LoggedJob>> byQueue;

  Limits(History pool, Pool size) {
    this.pool = pool;
    this.cores = size.cores();
    shares.put(Double.NEGATIVE_INFINITY, 1.0);
    size.levels().forEach(level -> shares.put(level.fromS(), level.share()));
    int first = pool.started.size() - MOST_STARTS;
    this.sinceS = first > 0 ? pool.started.get(first).startS() : Double.NEGATIVE_INFINITY;
    Map<String, List<LoggedJob>> queues = pool.startedBy(job -> job.owner().queue());
    this.byQueue = queues.size() > 1 ? queues : Map.of();
  }

  /** Those in the whole pool, and others in single queues. */
  List<Limit> ofUsers() {
    List<Limit> limits = ofUsers(pool.started, null, Set.of());
    Set<Limit> overall = new HashSet<>(limits);
    byQueue.forEach((queue, jobs) -> limits.addAll(ofUsers(jobs, queue, overall)));
    return limits;
  }

  static boolean isNone(Limit limit) {
    return limit.cores() == Limit.NONE && limit.jobs() == Limit.NONE;
  }

  private List<Limit> ofUsers(List<LoggedJob> jobs, @Nullable String queue, Set<Limit> overall) {
    Map<String, List<LoggedJob>> byUser = History.grouped(jobs, job -> job.owner().user());
    Optional<Limit> common =
        limitOf(byUser.values(), null, queue).filter(limit -> isNew(limit, overall));
    List<Limit> limits = new ArrayList<>(common.stream().toList());
    byUser.forEach(
        (user, own) -> {
          Optional<Limit> limit =
              user.isEmpty() ? Optional.empty() : limitOf(List.of(own), user, queue);
          if (common.isPresent() && exceeds(own, common.get())) {
            limits.add(limit.orElse(Limit.ofUser(user, queue, Limit.NONE, Limit.NONE)));
          } else {
            limit
                .filter(mine -> common.isEmpty() || isTighter(mine, common.get()))
                .filter(mine -> isNew(mine, overall))
                .ifPresent(limits::add);
          }
        });
    return limits;
  }

  private static boolean isNew(Limit limit, Set<Limit> overall) {
    return !overall.contains(Limit.ofUser(null, null, limit.cores(), limit.jobs()))
        && !overall.contains(Limit.ofUser(limit.user(), null, limit.cores(), limit.jobs()));
  }

  private boolean exceeds(List<LoggedJob> own, Limit limit) {
    return ceiling(List.of(own), LoggedJob::cores).startsOver(limit.cores())
            + ceiling(List.of(own), job -> 1).startsOver(limit.jobs())
        >= Ceiling.LEAST_WITNESSES;
  }

  /** A limit on the other amount is most likely the common one, for jobs that are all alike. */
  private static boolean isTighter(Limit own, Limit common) {
    return common.cores() == Limit.NONE ? own.jobs() < common.jobs() : own.cores() < common.cores();
  }

  /** On cores or on jobs, whichever has the better evidence. */
  private Optional<Limit> limitOf(
      Collection<List<LoggedJob>> users, @Nullable String user, @Nullable String queue) {
    int leastUsers = user == null ? LEAST_USERS : 1;
    Optional<Ceiling.Bound> mostJobs = ceiling(users, job -> 1).best(leastUsers);
    return ceiling(users, LoggedJob::cores)
        .best(leastUsers)
        .filter(bound -> bound.amount() <= MOST_SHARE * cores)
        .filter(bound -> mostJobs.isEmpty() || bound.margin() > mostJobs.get().margin())
        .map(bound -> Limit.ofUser(user, queue, bound.amount(), Limit.NONE))
        .or(() -> mostJobs.map(bound -> Limit.ofUser(user, queue, Limit.NONE, bound.amount())));
  }

  private long freeCores(double timeS) {
    return Math.round(cores * shares.floorEntry(timeS).getValue()) - pool.busy.at(timeS);
  }

  private Ceiling ceiling(Collection<List<LoggedJob>> groups, ToLongFunction<LoggedJob> amount) {
    Ceiling ceiling = new Ceiling(this::freeCores, sinceS, amount);
    groups.forEach(ceiling::add);
    return ceiling;
  }

  /** By the level at which a queue's jobs waited, or else by the hosts to which they kept. */
  List<Limit> ofQueues(Hosts hosts) {
    List<Limit> caps = new ArrayList<>();
    byQueue.forEach(
        (queue, jobs) ->
            ceiling(List.of(jobs), LoggedJob::cores)
                .best(1)
                .map(Ceiling.Bound::amount)
                .or(() -> hosts.confining(jobs).filter(unused -> waitedBesideRoom(jobs)))
                .filter(cap -> cap <= MOST_SHARE * cores)
                .ifPresent(cap -> caps.add(Limit.ofQueue(queue, cap))));
    return caps;
  }

  private boolean waitedBesideRoom(List<LoggedJob> jobs) {
    return jobs.stream()
            .filter(job -> History.queuedS(job) > 2 * History.REACTION_S)
            .filter(job -> freeCores(job.eligibleS()) - job.cores() >= (1 - MOST_SHARE) * cores)
            .count()
        >= Ceiling.LEAST_WITNESSES;
  }
}
