package myrmex.jobs.schedule;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import myrmex.colony.Problem;
import myrmex.colony.Solution;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** Reads a batch, schedules it, and writes the schedule with the prices that prove its gap. */
record ScheduleStage(Batch.Source source, SearchSettings settings) implements Stage {
  private static final MathContext SHOWN_DIGITS = new MathContext(9);

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Batch batch = source.read(workspace);
    Solution solution =
        settings
            .scheduler()
            .islands(new MapReduceIslands(workspace))
            .listener(best -> workspace.progress(progressLine(best, batch)))
            .solve(batch.problem());
    batch.writeAssignment(solution.schedule(), create(workspace, "assignment.csv"));
    writeMachines(batch, solution, create(workspace, "machines.csv"));
    return summary(batch, solution);
  }

  private static OutputStream create(Workspace workspace, String name) throws IOException {
    return workspace.fileSystem().create(new Path(workspace.folder(), name));
  }

  private String progressLine(Solution best, Batch batch) {
    String when =
        best.rounds() == 0
            ? "first schedule"
            : "round " + best.rounds() + " of " + settings.budget().rounds();
    return "schedule: %s: makespan %s, gap %s"
        .formatted(when, time(best.makespan(), batch), percent(best.gap()));
  }

  private static void writeMachines(Batch batch, Solution solution, OutputStream out)
      throws IOException {
    try (CsvOutput csv = new CsvOutput(out, "machine", "load", "bound_price")) {
      for (int machine = 0; machine < batch.problem().machines(); machine++) {
        csv.row(
            batch.machineName(machine),
            solution.schedule().load(machine),
            solution.prices().of(machine));
      }
    }
  }

  private Summary summary(Batch batch, Solution solution) {
    Problem problem = batch.problem();
    String bound = solution.prices().boundIsOneTask() ? "longest-task" : "prices";
    Summary summary =
        new Summary("schedule")
            .put("tasks", problem.tasks())
            .put("machines", problem.machines())
            .put("makespan", solution.makespan())
            .put("lower_bound", solution.lowerBound())
            .put("gap", solution.gap())
            .put("bound_from", bound)
            .put("device", solution.device())
            .put("search_seconds", solution.searchSeconds())
            .put("search_steps", solution.steps())
            .put("rounds", solution.rounds())
            .put("seed", settings.seed())
            .put("settings", settings.describe());
    batch.describe(summary);
    return summary
        .show("tasks", problem.tasks())
        .show("machines", problem.machines())
        .show("makespan", time(solution.makespan(), batch))
        .show(
            "lower bound",
            time(solution.lowerBound(), batch)
                + " (from "
                + bound.replace("longest-", "the longest ")
                + ")")
        .show("gap", percent(solution.gap()))
        .show("device", solution.device())
        .show("search", String.format(Locale.ROOT, "%.1f s", solution.searchSeconds()));
  }

  private static String time(double time, Batch batch) {
    return new BigDecimal(time, SHOWN_DIGITS).stripTrailingZeros().toPlainString()
        + batch.timeUnit();
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.4f%%", 100 * share);
  }
}
