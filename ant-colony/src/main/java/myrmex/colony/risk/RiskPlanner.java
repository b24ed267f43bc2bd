package myrmex.colony.risk;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Migration;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest hosts on which an outlook's loads are overloaded no more than its target.
 *
 * @param budget a time sets the steps by a nominal speed, so the result seldom depends on the clock
 */
public record RiskPlanner(Outlook outlook, Estate estate, Rules rules, Budget budget, long seed) {
  /** About how many lists of hosts a search anneals. */
  private static final int RUNGS = 20;

  /** The exchanges that each weighs, for each series. */
  private static final int FEWEST_SWEEPS = 30;

  private static final int MOST_SWEEPS = 2000;

  /** What an exchange takes: a part for drawing it, and one for each metric in each scenario. */
  private static final double NANOS_TO_DRAW = 80;

  private static final double NANOS_PER_TERM = 3;

  /**
   * Searches from a placement.
   *
   * @param start keeps to the rules, and to the limit on moves
   * @throws BadInputException if the hosts or the moves are too few for the target
   */
  public RiskPlan plan(int[] start, @Nullable Migration running) {
    RiskProblem problem = problem(running);
    HostLadder ladder = ladder(problem);
    Rung best = ladder.climb(problem.bundles.byBundle(start));
    if (!best.holds()) {
      throw refusal(best, start, running);
    }
    return planOf(best, problem, ladder);
  }

  /** The same, but empty if the target is not met. */
  public Optional<RiskPlan> tryPlan(int[] start, @Nullable Migration running) {
    RiskProblem problem = problem(running);
    HostLadder ladder = ladder(problem);
    return Optional.of(ladder.climb(problem.bundles.byBundle(start)))
        .filter(Rung::holds)
        .map(best -> planOf(best, problem, ladder));
  }

  private static RiskPlan planOf(Rung best, RiskProblem problem, HostLadder ladder) {
    return new RiskPlan(
        problem.bundles.bySeries(best.hostOf()),
        ladder.around(best).stream()
            .map(rung -> new RiskPlan.Point(rung.hosts(), rung.cost(), rung.risk()))
            .toList(),
        problem.seriesAtRiskAlone());
  }

  /** Whether a placement that keeps to the rules meets the target. */
  public boolean holds(int[] hostOf) {
    RiskProblem problem = problem(null);
    return problem.score(problem.bundles.byBundle(hostOf)).holds();
  }

  private RiskProblem problem(@Nullable Migration running) {
    return new RiskProblem(
        outlook.scenarios(), estate, rules, running, outlook.target(), outlook.correction());
  }

  private HostLadder ladder(RiskProblem problem) {
    double nanos = NANOS_TO_DRAW + NANOS_PER_TERM * problem.loads.means().get(0).length;
    double inAll =
        budget.isTimed()
            ? budget.time().toNanos() / nanos
            : (double) budget.steps() * budget.rounds();
    double size = problem.bundles.size();
    long started = System.nanoTime();
    return new HostLadder(
        problem,
        (long) Math.max(FEWEST_SWEEPS * size, Math.min(MOST_SWEEPS * size, inAll / RUNGS)),
        seed,
        () -> budget.isTimed() && System.nanoTime() - started > 2.0 * budget.time().toNanos());
  }

  private BadInputException refusal(Rung safest, int[] start, @Nullable Migration running) {
    String accept = "--overload " + roundedUp(safest.excess() * outlook.target());
    if (running != null && running.mostMoves() < start.length) {
      RiskProblem free = problem(new Migration(running.home(), start.length, running.sizes()));
      Rung enough = ladder(free).ascend(free.bundles.byBundle(start));
      if (enough.holds()) {
        return new BadInputException(
            "with --max-moves %d the expected overload stays at %s. The plan that was found takes %d moves; raise --max-moves, or accept %s."
                .formatted(
                    running.mostMoves(),
                    roundedUp(safest.risk()),
                    running.movesTo(free.bundles.bySeries(enough.hostOf())),
                    accept));
      }
    }
    return new BadInputException(
        "the safest placement that was found, on %d hosts, has an expected overload of %s. Add hosts%s, or accept %s."
            .formatted(
                safest.hosts(),
                roundedUp(safest.risk()),
                rules.all().isEmpty() ? "" : ", loosen the rules",
                accept));
  }

  /** As a percentage of two digits. */
  private static String roundedUp(double share) {
    return BigDecimal.valueOf(100 * share)
            .round(new MathContext(2, RoundingMode.UP))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }
}
