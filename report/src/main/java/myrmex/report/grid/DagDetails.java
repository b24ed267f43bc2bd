package myrmex.report.grid;

import myrmex.grid.replanning.DagStudy;
import myrmex.grid.replanning.ExecutedSchedule;
import myrmex.grid.resources.TracedChanges;
import myrmex.report.ConsoleTable;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What {@code grid dag} adds to its summary. From {@code policy} on, it describes the first seed's
 * run under that policy, which is the one in {@code schedule.csv}.
 *
 * @param negativesAsZero null for a synthetic workflow
 * @param resourcesFrom null unless a cost matrix has resources of its own
 * @param makespan in seconds
 */
public record DagDetails(
    @Nullable Integer negativesAsZero,
    boolean synthetic,
    int tasks,
    String changesFrom,
    @Nullable String resourcesFrom,
    String policy,
    int resources,
    long changes,
    double makespan,
    int reschedules,
    @Nullable String caution)
    implements GridResult.Details {

  public static DagDetails of(
      DagStudy study,
      ExecutedSchedule schedule,
      @Nullable Integer negativesAsZero,
      boolean synthetic,
      String changesFrom) {
    return new DagDetails(
        negativesAsZero,
        synthetic,
        study.dag().size(),
        changesFrom,
        study.dag().matrixColumns() == 0
            ? null
            : "the cost matrix; the settings for their number, speeds and links do not apply",
        schedule.policy().toString(),
        schedule.resources().size(),
        schedule.changes(),
        schedule.result().makespan(),
        schedule.result().reschedules(),
        study.changes() instanceof TracedChanges && schedule.changes() == 0
            ? "no resource changed on the first seed; raise trace_speed in a --scenario"
            : null);
  }

  @Override
  public void describe(ConsoleTable table) {
    new WorkloadSource(negativesAsZero, synthetic).describe(table);
    table
        .row("tasks", tasks)
        .row("changes_from", changesFrom)
        .row("resources_from", resourcesFrom)
        .row("schedule.csv", policy + " on the first seed")
        .row("  makespan", Words.duration(makespan))
        .row("  changes", changes)
        .row("  reschedules", reschedules)
        .row("caution", caution);
  }
}
