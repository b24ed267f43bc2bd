package myrmex.queue.policy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeSet;
import myrmex.colony.order.FreeCores;

/**
 * A priority from fair share and age, as in Slurm and Maui. The first job that does not fit has a
 * reservation, and the others backfill in the order of their priority.
 */
final class FairShare implements Policy {
  /** A wait of this length outweighs any difference in use. */
  private static final double AGE_S = 7 * 86_400;

  /** A pass ends after so many jobs that could not start. */
  private static final int DEPTH = 500;

  private record Owner(String user, String account) {}

  private record Candidate(Job job, TreeSet<Job> own, double share) {
    double priority() {
      return share - job.arrivalS() / AGE_S;
    }
  }

  private final Shares users = new Shares();
  private final Shares accounts = new Shares();
  private final Map<Owner, TreeSet<Job>> waiting = new LinkedHashMap<>();
  private final Map<Integer, Double> starts = new HashMap<>();

  private static Owner ownerOf(Job job) {
    return new Owner(job.user(), job.account());
  }

  @Override
  public void queued(Job job) {
    users.join(job.user());
    accounts.join(job.account());
    waiting.computeIfAbsent(ownerOf(job), unused -> new TreeSet<>()).add(job);
  }

  @Override
  public void withdrawn(Job job) {
    waiting.computeIfPresent(
        ownerOf(job), (owner, own) -> own.remove(job) && own.isEmpty() ? null : own);
  }

  @Override
  public void ended(Job job, double runS) {
    charge(job, -job.cores(), Objects.requireNonNull(starts.remove(job.number())) + runS);
  }

  private void charge(Job job, long cores, double nowS) {
    users.hold(job.user(), cores, nowS);
    accounts.hold(job.account(), cores, nowS);
  }

  @Override
  public void schedule(Cluster cluster) {
    if (cluster.freeCores() <= 0) {
      return;
    }
    double now = cluster.nowS();
    PriorityQueue<Candidate> line =
        new PriorityQueue<>(
            Comparator.comparingDouble((Candidate next) -> -next.priority())
                .thenComparing(Candidate::job));
    waiting.forEach(
        (owner, own) ->
            line.add(
                new Candidate(
                    own.first(),
                    own,
                    (users.factor(owner.user(), now) + accounts.factor(owner.account(), now))
                        / 2)));
    FreeCores free = new FreeCores(cluster.freeCores());
    for (int passed = 0; passed < DEPTH && !line.isEmpty() && free.now() > 0; ) {
      Candidate next = line.remove();
      Job job = next.job();
      Job following = next.own().higher(job);
      if (following != null) {
        line.add(new Candidate(following, next.own(), next.share()));
      }
      if (free.fitsNow(job.cores(), job.requestS())) {
        free.reserve(job.cores(), job.requestS());
        withdrawn(job);
        starts.put(job.number(), now);
        charge(job, job.cores(), now);
        cluster.start(job);
      } else if (passed++ == 0) {
        free = Outlook.byRequests(cluster, job.cores());
        free.promise(job.cores(), 0);
      }
    }
  }
}
