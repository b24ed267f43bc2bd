package myrmex.jobs.pack;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.NoPlacementException;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.colony.risk.Outlook;
import myrmex.colony.risk.RiskPlan;
import myrmex.colony.risk.RiskPlanner;
import myrmex.core.BadInputException;
import myrmex.core.search.Checkpoints;
import myrmex.core.task.TaskRunner;
import org.jspecify.annotations.Nullable;

/** Makes a placement: by the colony, or under an outlook by the risk planner. */
record PlanSearch(
    SearchSettings settings,
    Estate estate,
    Rules rules,
    @Nullable Migration running,
    TaskRunner tasks,
    Checkpoints<PackState> checkpoints) {
  /** With so few more hosts than first fit needs for the mean loads, the packing is what binds. */
  private static final double TIGHT = 1.05;

  /**
   * A placement.
   *
   * @param packing of the demands that must fit outright, with their bounds
   */
  record Found(int[] hostOf, Packing packing, Optional<RiskPlan> risk) {}

  /** Every host holds its demands at every step. */
  Found within(Demands hard) throws IOException, InterruptedException {
    Packing packing = packer(hard).pack(hard);
    return new Found(packing.hostOf(), packing, Optional.empty());
  }

  /** The planner's placement, unless first fit finds a cheaper one for the provisioned sizes. */
  Found toRisk(Demands means, Outlook outlook) throws IOException, InterruptedException {
    Optional<Demands> sizes = outlook.ceilingsOf(means);
    Optional<Packing> bySizes = sizes.isPresent() ? bySizes(sizes.get()) : Optional.empty();
    Found planned;
    try {
      planned = planned(means, outlook);
    } catch (BadInputException e) {
      int[] hostOf = bySizes.orElseThrow(() -> e).hostOf();
      return new Found(
          hostOf,
          packer(means).method(Packer.Method.GREEDY).pack(means),
          Optional.of(riskless(hostOf, List.of())));
    }
    return bySizes
        .filter(packing -> packing.cost() < estate.cost(planned.hostOf))
        .map(
            packing ->
                new Found(
                    packing.hostOf(),
                    planned.packing,
                    Optional.of(riskless(packing.hostOf(), planned.risk.orElseThrow().tradeOff()))))
        .orElse(planned);
  }

  /** By first fit. Empty if the hosts, the rules or the moves do not allow that. */
  private Optional<Packing> bySizes(Demands sizes) throws IOException, InterruptedException {
    try {
      return Optional.of(packer(sizes).method(Packer.Method.GREEDY).pack(sizes));
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  /** It ends the trade-off, after the placements that cost less. */
  private RiskPlan riskless(int[] hostOf, List<RiskPlan.Point> others) {
    RiskPlan.Point own =
        new RiskPlan.Point((int) Arrays.stream(hostOf).distinct().count(), estate.cost(hostOf), 0);
    return new RiskPlan(
        hostOf,
        Stream.concat(others.stream().filter(point -> point.cost() < own.cost()), Stream.of(own))
            .toList(),
        new int[0]);
  }

  /**
   * The planner starts from first fit for the mean loads. Where sizes, moves or the packing itself
   * decide the hosts, and not the risk, it also starts from the colony's placement.
   */
  private Found planned(Demands means, Outlook outlook) throws IOException, InterruptedException {
    RiskPlanner planner =
        new RiskPlanner(outlook, estate, rules, settings.budget(), settings.seed());
    Packing greedy;
    try {
      greedy = packer(means).method(Packer.Method.GREEDY).pack(means);
    } catch (NoPlacementException e) {
      return from(packer(means).pack(means), planner);
    } catch (BadInputException e) {
      throw running == null ? e : tooFewMoves(means, planner, running, e);
    }
    long started = System.nanoTime();
    Found first = from(greedy, planner);
    Budget budget = settings.budget();
    boolean late = budget.isTimed() && System.nanoTime() - started > 2.0 * budget.time().toNanos();
    double cost = estate.cost(first.hostOf);
    boolean tight =
        !rules.of(Rules.Provisioning.class).isEmpty()
            || (running != null && running.mostMoves() < means.size())
            || Arrays.stream(first.hostOf).distinct().count() <= TIGHT * greedy.byCurves();
    if (settings.method() == Packer.Method.GREEDY || !tight || late || cost <= greedy.costBound()) {
      return first;
    }
    Packing colony = packer(means).budget(half(budget)).pack(means);
    if (colony.cost() >= cost) {
      return first;
    }
    Optional<RiskPlan> second = planner.tryPlan(colony.hostOf(), running);
    return second
        .filter(plan -> estate.cost(plan.hostOf()) < cost)
        .map(plan -> new Found(plan.hostOf(), colony, Optional.of(plan)))
        .orElse(first);
  }

  /** The repair alone takes too many, and the target may take more. */
  private BadInputException tooFewMoves(
      Demands means, RiskPlanner planner, Migration limited, BadInputException repair)
      throws IOException, InterruptedException {
    Migration free = new Migration(limited.home(), means.size(), limited.sizes());
    int[] start = packer(means).method(Packer.Method.GREEDY).from(free).pack(means).hostOf();
    OptionalInt needed = planner.movesNeeded(start, free);
    return needed.isEmpty()
        ? repair
        : new BadInputException(
            "the running placement overloads its hosts or breaks a rule, and the plan that was found takes %d moves; raise --max-moves from %d."
                .formatted(needed.getAsInt(), limited.mostMoves()),
            repair);
  }

  private Found from(Packing start, RiskPlanner planner) {
    RiskPlan plan = planner.plan(start.hostOf(), running);
    return new Found(plan.hostOf(), start, Optional.of(plan));
  }

  private static Budget half(Budget whole) {
    if (!whole.isTimed()) {
      return whole;
    }
    Budget half =
        Budget.ofTime(whole.time().dividedBy(2).plusNanos(1), whole.islands(), whole.rounds());
    return whole.ants() > 0 ? half.withAnts(whole.ants()) : half;
  }

  private Packer packer(Demands demands) {
    Packer packer =
        settings
            .packerFor(demands)
            .hosts(estate)
            .rules(rules)
            .tasks(tasks)
            .checkpoints(checkpoints);
    return running == null ? packer : packer.from(running);
  }
}
