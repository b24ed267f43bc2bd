package myrmex.queue.usage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import myrmex.queue.Ending;
import myrmex.queue.Run;
import org.apache.commons.math3.special.Beta;

/**
 * Finds the hosts on which runs fail more often than their users' other runs explain.
 *
 * <p>Runs are compared within a stratum, one user's in one queue, as in the Mantel-Haenszel test.
 * Three things keep a sound host from being blamed. A run on k hosts counts 1/k on each. A stratum
 * whose failures come in bursts on its other hosts counts for less, as in a quasi-binomial model.
 * And the user who adds most to a host's excess counts with at most one failure an hour.
 */
final class NodeFailures {
  /** The chance of naming any sound host. */
  private static final double FALSE_ALARM = 0.05;

  /** With many runs a small excess is significant, but not worth a visit. */
  private static final double LEAST_RATIO = 1.5;

  private static final int HOUR_BITS = 61;

  private record Stratum(String user, String queue) {}

  /** A stratum's runs on one host. */
  private static final class Cell {
    int runs;
    int failures;
    double weight;
    double failedWeight;
    double failedCoreHours;
    long failedHours;
  }

  /**
   * Failures against what the strata's own rates predict.
   *
   * @param failedHours a bit for each hour with a failure, modulo a prime
   */
  private record Evidence(double trials, double observed, double expected, long failedHours) {
    Evidence plus(Evidence other) {
      return new Evidence(
          trials + other.trials,
          observed + other.observed,
          expected + other.expected,
          failedHours | other.failedHours);
    }

    Evidence withoutBursts() {
      double share = observed == 0 ? 1 : Math.min(1, Long.bitCount(failedHours) / observed);
      return new Evidence(share * trials, share * observed, share * expected, failedHours);
    }

    /** The binomial tail, which is at least that of trials with unequal chances. */
    double pValue() {
      return observed > expected
          ? Beta.regularizedBeta(expected / trials, observed, Math.max(0, trials - observed) + 1)
          : 1;
    }
  }

  private static final class Host {
    final Map<String, Evidence> byUser = new HashMap<>();
    long runs;
    long failures;
    double expected;
    double failedCoreHours;

    double pValue() {
      List<Evidence> users =
          byUser.values().stream()
              .sorted(Comparator.comparingDouble(user -> user.expected() - user.observed()))
              .toList();
      return users.stream().skip(1).reduce(users.get(0).withoutBursts(), Evidence::plus).pValue();
    }
  }

  private final Map<Stratum, Map<String, Cell>> strata = new HashMap<>();

  void add(Run run) {
    Ending ending = run.ending();
    if (run.owner().user().isEmpty()
        || ending == Ending.CANCELLED
        || ending == Ending.INTERRUPTED
        || ending == Ending.UNKNOWN) {
      return;
    }
    Map<String, Cell> cells =
        strata.computeIfAbsent(
            new Stratum(run.owner().user(), run.owner().queue()), unused -> new HashMap<>());
    double weight = 1.0 / run.hosts().size();
    for (Run.Host host : run.hosts()) {
      Cell cell = cells.computeIfAbsent(host.name(), unused -> new Cell());
      cell.runs++;
      cell.weight += weight;
      if (ending == Ending.FAILED || ending == Ending.NODE_FAILURE) {
        cell.failures++;
        cell.failedHours |= 1L << Math.floorMod((long) (run.startS() / Run.HOUR), HOUR_BITS);
        cell.failedWeight += weight;
        cell.failedCoreHours += weight * run.coreHours();
      }
    }
  }

  /** Every host, the most suspect first. */
  List<NodeRecord> records(UnaryOperator<String> hostNames) {
    Map<String, Host> hosts = new HashMap<>();
    strata.forEach((stratum, cells) -> weigh(stratum.user(), cells, hosts));
    List<NodeRecord> records = new ArrayList<>();
    hosts.forEach(
        (name, host) -> {
          double p = host.pValue();
          records.add(
              new NodeRecord(
                  hostNames.apply(name),
                  host.runs,
                  host.failures,
                  host.expected,
                  host.byUser.values().stream().filter(user -> user.observed() > 0).count(),
                  p,
                  p * hosts.size() < FALSE_ALARM && host.failures >= LEAST_RATIO * host.expected,
                  host.failures > host.expected
                      ? host.failedCoreHours * (1 - host.expected / host.failures)
                      : 0));
        });
    records.sort(
        Comparator.comparing((NodeRecord node) -> !node.suspect())
            .thenComparingDouble(NodeRecord::pValue)
            .thenComparingDouble(node -> node.expectedFailures() - node.failures())
            .thenComparing(NodeRecord::host));
    return records;
  }

  private static void weigh(String user, Map<String, Cell> cells, Map<String, Host> hosts) {
    double weight = cells.values().stream().mapToDouble(cell -> cell.weight).sum();
    double failed = cells.values().stream().mapToDouble(cell -> cell.failedWeight).sum();
    double squares = cells.values().stream().mapToDouble(NodeFailures::square).sum();
    int others = cells.size() - 1;
    cells.forEach(
        (name, cell) -> {
          double elsewhere = weight - cell.weight;
          double rate =
              others == 0 ? failed / weight : Math.max(0, failed - cell.failedWeight) / elsewhere;
          // Pearson's chi-squared among the other hosts, for each degree of freedom.
          double variance = rate * (1 - rate);
          double dispersion =
              others < 2 || variance < 1e-9
                  ? 1
                  : Math.max(
                      1,
                      (squares - square(cell) - elsewhere * rate * rate) / variance / (others - 1));
          Host host = hosts.computeIfAbsent(name, unused -> new Host());
          host.runs += cell.runs;
          host.failures += cell.failures;
          host.expected += cell.runs * rate;
          host.failedCoreHours += cell.failedCoreHours;
          double trials = cell.weight / dispersion;
          host.byUser.merge(
              user,
              new Evidence(
                  trials,
                  cell.failedWeight / dispersion,
                  trials * failed / weight,
                  cell.failedHours),
              Evidence::plus);
        });
  }

  private static double square(Cell cell) {
    return cell.failedWeight * cell.failedWeight / cell.weight;
  }
}
