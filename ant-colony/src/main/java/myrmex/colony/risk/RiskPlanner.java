package myrmex.colony.risk;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.OptionalInt;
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
  /** The largest share of host-steps that a plan may aim for. */
  public static final double HIGHEST_TARGET = 0.2;

  /** The check, and so the estimate, differs a little from one target to another. */
  private static final double ADVICE_MARGIN = 1.3;

  /** About how many lists of hosts a search anneals. */
  private static final int CANDIDATES = 20;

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
    HostSearch search = search(problem);
    Candidate best = search.cheapest(problem.bundles.byBundle(start));
    if (!best.holds()) {
      throw refusal(best, start, running);
    }
    return planOf(best, problem, search);
  }

  /** The same, but empty if the target is not met. */
  public Optional<RiskPlan> tryPlan(int[] start, @Nullable Migration running) {
    RiskProblem problem = problem(running);
    HostSearch search = search(problem);
    return Optional.of(search.cheapest(problem.bundles.byBundle(start)))
        .filter(Candidate::holds)
        .map(best -> planOf(best, problem, search));
  }

  private static RiskPlan planOf(Candidate best, RiskProblem problem, HostSearch search) {
    return new RiskPlan(
        problem.bundles.bySeries(best.hostOf()),
        search.around(best).stream()
            .map(
                candidate ->
                    new RiskPlan.Point(candidate.hosts(), candidate.cost(), candidate.risk()))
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

  private HostSearch search(RiskProblem problem) {
    double nanos = NANOS_TO_DRAW + NANOS_PER_TERM * problem.loads.means().get(0).length;
    double inAll =
        budget.isTimed()
            ? budget.time().toNanos() / nanos
            : (double) budget.steps() * budget.rounds();
    double size = problem.bundles.size();
    long started = System.nanoTime();
    return new HostSearch(
        problem,
        (long) Math.max(FEWEST_SWEEPS * size, Math.min(MOST_SWEEPS * size, inAll / CANDIDATES)),
        seed,
        () -> budget.isTimed() && System.nanoTime() - started > 2.0 * budget.time().toNanos());
  }

  /** The moves of a plan that meets the target, if their number is free and there is one. */
  public OptionalInt movesNeeded(int[] start, Migration running) {
    RiskProblem free = problem(new Migration(running.home(), start.length, running.sizes()));
    Candidate enough = search(free).ascend(free.bundles.byBundle(start));
    return enough.holds()
        ? OptionalInt.of(running.movesTo(free.bundles.bySeries(enough.hostOf())))
        : OptionalInt.empty();
  }

  private BadInputException refusal(Candidate safest, int[] start, @Nullable Migration running) {
    double acceptable = ADVICE_MARGIN * safest.excess() * outlook.target();
    String accept =
        acceptable > HIGHEST_TARGET ? "" : ", or accept --overload " + roundedUp(acceptable);
    if (running != null && running.mostMoves() < start.length) {
      OptionalInt needed = movesNeeded(start, running);
      if (needed.isPresent()) {
        return new BadInputException(
            "with --max-moves %d the expected overload stays at %s. The plan that was found takes %d moves; raise --max-moves%s."
                .formatted(
                    running.mostMoves(), roundedUp(safest.risk()), needed.getAsInt(), accept));
      }
    }
    return new BadInputException(
        "the safest placement that was found has an expected overload of %s, with %d of the hosts. Add hosts%s%s."
            .formatted(
                roundedUp(safest.risk()),
                safest.hosts(),
                rules.all().isEmpty() ? "" : " or loosen the rules",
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
