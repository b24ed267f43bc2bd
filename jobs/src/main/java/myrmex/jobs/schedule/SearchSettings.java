package myrmex.jobs.schedule;

import java.util.Arrays;
import java.util.Set;
import myrmex.colony.Algorithm;
import myrmex.colony.Budget;
import myrmex.colony.Mechanism;
import myrmex.colony.Scheduler;
import myrmex.core.TimeRange;
import myrmex.gpu.Device;
import myrmex.report.schedule.ScheduleResult;

/** How a schedule is searched for, with every default filled in. */
record SearchSettings(
    Algorithm algorithm,
    Budget budget,
    long seed,
    Device device,
    Set<Mechanism> without,
    boolean antsOnly,
    ObjectiveOptions objective,
    TimeRange range) {

  Scheduler scheduler() {
    Scheduler scheduler =
        new Scheduler().algorithm(algorithm).budget(budget).seed(seed).device(device);
    without.forEach(scheduler::without);
    if (antsOnly) {
      scheduler.withoutExactSearch();
    }
    objective.applyTo(scheduler);
    return scheduler;
  }

  ScheduleResult.Settings recorded() {
    boolean ants = algorithm.usesIslands();
    boolean searches = algorithm.searches();
    return new ScheduleResult.Settings(
        algorithm,
        objective.name(),
        objective.deadline(),
        objective.gap(),
        objective.elasticity(),
        ants ? Arrays.stream(Mechanism.values()).filter(m -> !without.contains(m)).toList() : null,
        (ants && antsOnly) ? true : null,
        ants ? device.toString() : null,
        searches && budget.isTimed() ? budget.time().toNanos() / 1e9 : null,
        searches && !budget.isTimed() ? budget.steps() : null,
        searches && budget.ants() > 0 ? budget.ants() : null,
        searches ? budget.islands() : null,
        searches ? budget.rounds() : null,
        range.sinceSeconds(),
        range.untilSeconds());
  }
}
