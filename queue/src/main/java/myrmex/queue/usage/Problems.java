package myrmex.queue.usage;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.queue.Run;
import myrmex.queue.load.Utilisation;

/** Decides which figures of a log are bad enough to act on. */
final class Problems {
  private static final int MOST = 5;

  /** Of all core-hours. */
  private static final double LEAST_LOSS = 0.02;

  /** Users often cancel a job once it has given them what they need. */
  private static final double LEAST_CANCELLED = 0.2;

  /** Of all that was requested. */
  private static final double LEAST_OVERSIZED = 1.0 / 3;

  // Of the capacity.
  private static final double LEAST_IDLE_WHILE_WAITING = 0.1;
  private static final double LEAST_SPARE = 0.25;

  /** Demand follows the week, so less time says little about the size that a cluster needs. */
  private static final double LEAST_HOURS_FOR_SPARE = 7 * 24;

  private static final double LONG_WAIT_S = 4 * Run.HOUR;

  /** Fewer runs show no habit. */
  private static final int LEAST_RUNS = 10;

  private Problems() {}

  /** Those that lose core-hours come first, by the loss, and then the others by their waits. */
  static List<Problem> in(Usage usage) {
    Optional<Utilisation> load =
        usage.utilisation().filter(found -> !found.period().missesLastJobs());
    return Stream.<Stream<? extends Problem>>of(
            Stream.of(Waste.values())
                .map(kind -> wasted(kind, usage))
                .filter(wasted -> isLarge(wasted, usage.total())),
            failingNodes(usage.nodes()).stream(),
            load
                .map(found -> new Problem.IdleWhileWaiting(found, usage.waits().get(0)))
                .filter(Problems::isLarge)
                .stream(),
            load.map(Problem.SpareCores::new).filter(Problems::isLarge).stream(),
            longWaits(usage.waits()).stream())
        .<Problem>flatMap(Function.identity())
        // NaN sorts last.
        .sorted(
            Comparator.comparingDouble((Problem problem) -> -problem.coreHours())
                .thenComparingDouble(problem -> -problem.waitHours()))
        .limit(MOST)
        .toList();
  }

  private static Problem.Wasted wasted(Waste kind, Usage usage) {
    return new Problem.Wasted(
        kind,
        usage.total().waste(kind),
        usage.users().stream()
            .filter(user -> !user.name().isEmpty() && user.consumption().waste(kind).cases() > 0)
            .sorted(
                Comparator.comparingDouble(user -> -user.consumption().waste(kind).wastedInCases()))
            .toList());
  }

  private static boolean isLarge(Problem.Wasted wasted, Consumption total) {
    WasteSum sum = wasted.sum();
    return wasted.isOversized()
        ? sum.cases() >= LEAST_RUNS && sum.wastedInCases() > LEAST_OVERSIZED * sum.held()
        : sum.wastedInCases()
            > (wasted.kind() == Waste.CANCELLATIONS ? LEAST_CANCELLED : LEAST_LOSS)
                * total.coreHours();
  }

  private static boolean isLarge(Problem.IdleWhileWaiting idle) {
    return idle.freeCores() > LEAST_IDLE_WHILE_WAITING * idle.load().capacity().cores();
  }

  private static boolean isLarge(Problem.SpareCores spare) {
    return spare.load().coveredHours() >= LEAST_HOURS_FOR_SPARE
        && spare.cores() > LEAST_SPARE * spare.load().capacity().cores();
  }

  private static Optional<Problem> failingNodes(List<NodeRecord> nodes) {
    List<NodeRecord> suspects = nodes.stream().filter(NodeRecord::suspect).toList();
    return suspects.isEmpty() ? Optional.empty() : Optional.of(new Problem.FailingNodes(suspects));
  }

  private static Optional<Problem> longWaits(List<Waits> waits) {
    List<Waits> sizes =
        waits.stream()
            .filter(row -> row.by() == Waits.By.SIZE && row.runs() >= LEAST_RUNS)
            .toList();
    return waits.stream()
        .filter(row -> row.by() == Waits.By.QUEUE)
        .filter(queue -> queue.runs() >= LEAST_RUNS && queue.eligibleP90S() >= LONG_WAIT_S)
        .max(Comparator.comparingDouble(Waits::eligibleHours))
        .map(queue -> new Problem.LongWaits(queue, sizes));
  }
}
