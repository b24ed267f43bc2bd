package myrmex.jobs.pack;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.NoPlacementException;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.colony.placement.Conflicts;
import myrmex.colony.placement.MoveOrder;
import myrmex.colony.placement.Reservation;
import myrmex.colony.placement.Spares;
import myrmex.colony.risk.Outlook;
import myrmex.colony.risk.RiskPlanner;
import myrmex.core.BadInputException;
import myrmex.core.search.Checkpoints;
import myrmex.core.task.TaskRunner;
import myrmex.report.pack.PackResult;
import org.jspecify.annotations.Nullable;

/**
 * Refuses conflicts, sets spares aside, places the series and orders their moves.
 *
 * @param losses how many hosts the plan must be able to lose
 */
record EstatePlanner(
    PlanBasis basis,
    SearchSettings settings,
    int losses,
    TaskRunner tasks,
    Checkpoints<PackState> checkpoints) {
  /** How often a plan to a risk is made, if its moves cannot be ordered. */
  private static final int ATTEMPTS = 4;

  /**
   * A plan.
   *
   * @param hostOf where the moves lead, which may fall short of what was {@code found}
   * @param bound with the spares
   */
  record Plan(
      int[] hostOf,
      int[] spares,
      List<MoveOrder.Step> moves,
      PlanSearch.Found found,
      Spares.Bound bound) {}

  private Estate estate() {
    return basis.inputs().estate();
  }

  private Rules rules() {
    return basis.inputs().rules();
  }

  Plan plan(@Nullable Migration running) throws IOException, InterruptedException {
    Conflicts.check(basis.hard(), estate(), rules());
    Spares spares = losses == 0 ? null : new Spares(basis.carried(), estate(), rules(), losses);
    Reservation rest = spares == null ? null : spares.reserve(running);
    Migration searched = running;
    for (int attempt = 1; ; attempt++) {
      PlanSearch.Found found = search(rest, searched, settings.seed() + attempt - 1);
      int[] target = rest == null ? found.hostOf() : rest.restore(found.hostOf());
      int[] spareHosts = choose(spares, rest, target);
      if (running == null) {
        return new Plan(target, spareHosts, List.of(), found, bound(found));
      }
      MoveOrder order =
          MoveOrder.of(
              basis.carried(), estate(), rules(), running, target, running.sizes(), spareHosts);
      if (order.reachesTarget() || holds(order.hostOf())) {
        return new Plan(
            order.hostOf(),
            order.reachesTarget() ? spareHosts : choose(spares, rest, order.hostOf()),
            order.steps(),
            found,
            bound(found));
      }
      if (attempt == ATTEMPTS) {
        throw new BadInputException(
            "plans that meet --overload were found, but no order of moves to them that keeps within the capacities. Raise --max-moves, or add a host to park on with --spare 1.");
      }
      // Some moves are left for parking.
      searched =
          new Migration(
              running.home(), (int) (running.mostMoves() * (1 - 0.1 * attempt)), running.sizes());
    }
  }

  private PlanSearch.Found search(
      @Nullable Reservation rest, @Nullable Migration running, long seed)
      throws IOException, InterruptedException {
    Estate hosts = rest == null ? estate() : rest.estate();
    Demands all = basis.hard();
    try {
      Demands hard = rest == null ? all : rest.demands(all);
      PlanSearch search =
          new PlanSearch(
              new SearchSettings(settings.method(), settings.budget(), seed, settings.device()),
              hosts,
              rest == null ? rules() : rest.rules(),
              rest == null || running == null ? running : rest.migration(running),
              tasks,
              seed == settings.seed() ? checkpoints : Checkpoints.none());
      Optional<Outlook> outlook = basis.outlook();
      return outlook.isPresent() ? search.toRisk(hard, outlook.get()) : search.within(hard);
    } catch (NoPlacementException e) {
      throw rest == null ? Conflicts.explain(all, hosts, rules(), e) : rest.explain(e);
    }
  }

  /** Loads to come may fill a host, so there a spare must hold all that the plan allowed on it. */
  private int[] choose(@Nullable Spares spares, @Nullable Reservation rest, int[] hostOf) {
    if (spares == null || rest == null) {
      return new int[0];
    }
    return basis.outlook().isPresent() ? spares.chooseForFull(hostOf, rest) : spares.choose(hostOf);
  }

  private boolean holds(int[] hostOf) {
    return basis
        .outlook()
        .map(
            outlook ->
                new RiskPlanner(outlook, estate(), rules(), settings.budget(), settings.seed())
                    .holds(hostOf))
        .orElse(true);
  }

  private Spares.Bound bound(PlanSearch.Found found) throws IOException, InterruptedException {
    return losses == 0
        ? new Spares.Bound(found.packing().lowerBound(), found.packing().costBound())
        : new Spares(basis.hard(), estate(), rules(), losses).bound();
  }

  /** First fit for the curves, which the search has seen only in hindsight. */
  PackResult.Baselines baselines(Packing packing) {
    if (basis.ahead().isEmpty()) {
      return new PackResult.Baselines(packing.byCurves(), packing.byPeaks());
    }
    Packer.Baselines greedy =
        new Packer().hosts(estate()).rules(rules()).baselines(basis.inputs().demands());
    return new PackResult.Baselines(greedy.byCurves(), greedy.byPeaks());
  }
}
