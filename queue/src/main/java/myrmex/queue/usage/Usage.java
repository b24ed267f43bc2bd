package myrmex.queue.usage;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import myrmex.queue.JobLog;
import myrmex.queue.Unstarted;
import myrmex.queue.load.LoadTally;
import myrmex.queue.load.Utilisation;

/**
 * How a cluster was used, from one pass over its log.
 *
 * @param total of the runs that have ended, as are the shares, the waits and the nodes
 * @param waits those of all runs come first
 * @param nodes empty if the log names no hosts or users, or does not say how runs ended
 * @param names how it shows the names of the log
 */
public record Usage(
    Consumption total,
    long runningJobs,
    double runningCoreHours,
    Unstarted unstarted,
    Optional<Utilisation> utilisation,
    List<Share> users,
    List<Share> accounts,
    List<Share> queues,
    List<Waits> waits,
    List<NodeRecord> nodes,
    Pseudonyms names) {
  /**
   * Reads a log.
   *
   * @param cores the cluster's; inferred if empty
   * @param anonymous whether to replace the names of users and accounts
   */
  public static Usage of(JobLog log, OptionalLong cores, boolean anonymous) throws IOException {
    Consumption total = new Consumption();
    Map<String, Consumption> byUser = new HashMap<>();
    Map<String, Consumption> byAccount = new HashMap<>();
    Map<String, Consumption> byQueue = new HashMap<>();
    WaitTally waits = new WaitTally();
    NodeFailures nodes = new NodeFailures();
    LoadTally load = new LoadTally();
    log.scanEnded(
        run -> {
          total.add(run);
          byUser.computeIfAbsent(run.owner().user(), unused -> new Consumption()).add(run);
          byAccount.computeIfAbsent(run.owner().account(), unused -> new Consumption()).add(run);
          byQueue.computeIfAbsent(run.owner().queue(), unused -> new Consumption()).add(run);
          waits.add(run);
          nodes.add(run);
          load.addEnded(run);
        });
    DoubleSummaryStatistics running = new DoubleSummaryStatistics();
    log.scanRunning(
        run -> {
          running.accept(run.coreHours());
          load.addRunning(run);
        });

    List<Share> users = Share.ranked(byUser);
    List<Share> accounts = Share.ranked(byAccount);
    List<Share> queues = Share.ranked(byQueue);
    Pseudonyms names =
        anonymous
            ? Pseudonyms.of(Share.namesOf(users), Share.namesOf(accounts), log.owners())
            : Pseudonyms.none();
    // First, so that a queue's number does not depend on which curves are read.
    List<Share> shownQueues = Share.renamed(queues, names::queue);
    return new Usage(
        total,
        running.getCount(),
        running.getSum(),
        log.unstarted(),
        load.measure(log, cores, queues.size(), names::queue),
        Share.renamed(users, names::user),
        Share.renamed(accounts, names::account),
        shownQueues,
        waits.rows(Share.namesOf(queues), names::queue),
        nodes.records(names::host),
        names);
  }

  /** At most five, the costliest first. */
  public List<Problem> problems() {
    return Problems.in(this);
  }
}
