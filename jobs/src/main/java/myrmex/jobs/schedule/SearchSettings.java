package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import myrmex.colony.Budget;
import myrmex.colony.Goal;
import myrmex.colony.Mechanism;
import myrmex.colony.Scheduler;
import myrmex.colony.Workload;
import myrmex.colony.rounds.ColonyKind;
import myrmex.colony.shared.SharedColony;
import myrmex.core.TimeRange;
import myrmex.gpu.Device;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.shared.ShareKernel;
import myrmex.jobs.engine.Engine;
import myrmex.report.schedule.ScheduleResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a schedule is searched for.
 *
 * @param own the class that {@code algorithm} names, if it names one
 * @param check the file that holds the schedule, in place of a search
 */
record SearchSettings(
    AlgorithmChoice algorithm,
    @Nullable OwnAlgorithm own,
    @Nullable Path check,
    BudgetOptions budget,
    long seed,
    Device device,
    Set<Mechanism> without,
    boolean antsOnly,
    boolean exclusive,
    ObjectiveOptions objective,
    TimeRange range) {

  /** The default number of islands depends on whether this workload's kernel takes the GPU. */
  Budget budgetFor(Workload workload, Engine engine) throws IOException {
    Goal goal = objective.goal();
    if (!algorithm.usesIslands()) {
      return budget.onCpu(engine);
    }
    if (ColonyKind.isAssignment(workload, goal)) {
      return budget.budget(engine, device, AntKernel.TRIAL);
    }
    ColonyKind kind = ColonyKind.of(workload, goal);
    if (device == Device.GPU) {
      kind.requireKernel();
    }
    if (!kind.hasKernel()) {
      return budget.onCpu(engine);
    }
    Budget usual = budget.budget(engine, device, ShareKernel.TRIAL);
    return engine.isEmbedded() && SharedColony.dividesWork(workload)
        ? budget.budget(true, 1)
        : usual;
  }

  Scheduler scheduler(Budget chosen) {
    Scheduler scheduler = new Scheduler().budget(chosen).seed(seed).device(device);
    algorithm.builtIn().ifPresent(scheduler::algorithm);
    without.forEach(scheduler::without);
    if (antsOnly) {
      scheduler.withoutExactSearch();
    }
    objective.applyTo(scheduler);
    return scheduler;
  }

  ScheduleResult.Settings recorded(Budget chosen, boolean oneAtATime) {
    boolean ants = algorithm.usesIslands();
    boolean searches = algorithm.searches();
    return new ScheduleResult.Settings(
        algorithm.name(),
        objective.name(),
        objective.deadline(),
        objective.gap(),
        objective.elasticity(),
        objective.billingSeconds(),
        oneAtATime ? true : null,
        ants ? Arrays.stream(Mechanism.values()).filter(m -> !without.contains(m)).toList() : null,
        (ants && antsOnly) ? true : null,
        ants ? device.toString() : null,
        (searches || own != null) && chosen.isTimed() ? chosen.time().toNanos() / 1e9 : null,
        searches && !chosen.isTimed() ? chosen.steps() : null,
        searches && chosen.ants() > 0 ? chosen.ants() : null,
        searches ? chosen.islands() : null,
        searches ? chosen.rounds() : null,
        range.sinceSeconds(),
        range.untilSeconds());
  }
}
