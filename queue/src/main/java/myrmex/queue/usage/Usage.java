package myrmex.queue.usage;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How a cluster was used, from one pass over its log.
 *
 * @param total of the runs that have ended, as are the shares, the waits and the nodes
 * @param waits those of all runs come first
 * @param nodes empty if the log names no hosts, or does not say how runs ended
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
    List<NodeRecord> nodes) {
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
    HostSizes hosts = new HostSizes();
    LogSpan span = new LogSpan();
    log.scanEnded(
        run -> {
          total.add(run);
          byUser.computeIfAbsent(run.owner().user(), unused -> new Consumption()).add(run);
          byAccount.computeIfAbsent(run.owner().account(), unused -> new Consumption()).add(run);
          byQueue.computeIfAbsent(run.owner().queue(), unused -> new Consumption()).add(run);
          waits.add(run);
          nodes.add(run);
          hosts.add(run);
          span.addEnded(run);
        });
    DoubleSummaryStatistics running = new DoubleSummaryStatistics();
    log.scanRunning(
        run -> {
          running.accept(run.coreHours());
          hosts.add(run);
          span.addRunning(run);
        });

    List<Share> users = Share.ranked(byUser);
    List<Share> accounts = Share.ranked(byAccount);
    List<Share> queues = Share.ranked(byQueue);
    Pseudonyms names =
        anonymous
            ? Pseudonyms.of(Share.namesOf(users), Share.namesOf(accounts), log.owners())
            : Pseudonyms.none();
    LoadTally loads = new LoadTally(span, log.range(), queues.size(), names::queue);
    log.scanLoads(loads::add);
    return new Usage(
        total,
        running.getCount(),
        running.getSum(),
        log.unstarted(),
        loads.utilisation(hosts, cores),
        Share.renamed(users, names::user),
        Share.renamed(accounts, names::account),
        Share.renamed(queues, names::queue),
        waits.rows(Share.namesOf(queues), names::queue),
        nodes.records(names::host));
  }

  /** At most five, the costliest first. */
  public List<Problem> problems() {
    return Problems.in(this);
  }
}
