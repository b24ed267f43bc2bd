package myrmex.report.thermal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Locale;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.JobSampler;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.sleep.Period;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What {@code thermal train} or {@code evaluate} simulated.
 *
 * @param runs of the whole log, of which the scenario has the training or the test days
 * @param period the same days to the second, for a room that sleeps
 */
public record Simulation(
    List<String> inputs,
    boolean synthetic,
    Scenario scenario,
    JobSampler.Counts runs,
    @Nullable Period period) {
  /** Where jobs' utilisation comes from. */
  public enum Utilisation {
    AS_LOGGED,
    BY_THE_FORECASTER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** The keys that both summaries start with. */
  public record Figures(
      List<String> inputs,
      boolean synthetic,
      boolean simulated,
      RoomSize room,
      double load,
      int days,
      Utilisation utilisation,
      RewardWeights rewardWeights,
      List<CoolingCurve.Point> cooling,
      int jobs,
      List<Long> jobDays,
      JobSampler.Counts runs) {}

  /** What only one of the commands reports. */
  public interface Details {
    void describe(Figures simulated, ConsoleTable table);
  }

  /** The keys of both parts lie side by side, and each part is read back as a record of its own. */
  private record Combined(
      String command, @JsonUnwrapped Figures figures, @JsonUnwrapped Details details)
      implements Result {
    @Override
    public void describe(ConsoleTable table) {
      Simulation.describe(figures, table);
      details.describe(figures, table);
    }
  }

  public Result result(String command, Details details) {
    Figures figures =
        new Figures(
            inputs,
            synthetic,
            /* simulated= */ true,
            scenario.size(),
            scenario.load(),
            scenario.days(),
            scenario.drift().paths().length == 0
                ? Utilisation.AS_LOGGED
                : Utilisation.BY_THE_FORECASTER,
            scenario.reward(),
            scenario.cooling().points(),
            scenario.jobs().size(),
            scenario.jobs().stream().map(JobRequest::day).distinct().toList(),
            runs);
    return new Combined(command, figures, details);
  }

  private static void describe(Figures result, ConsoleTable table) {
    RoomSize room = result.room();
    JobSampler.Counts runs = result.runs();
    table
        .synthetic(result.synthetic())
        .row(
            "simulated room",
            "%,d x %,d servers of %,d cores, at load %s, for %s"
                .formatted(
                    room.racks(),
                    room.serversPerRack(),
                    room.coresPerServer(),
                    Words.precise(result.load()),
                    Words.count(result.days(), "day")))
        .row("utilisation", result.utilisation().toString())
        .row(
            "jobs",
            "%,d of %,d runs, from %,d of the log's days"
                .formatted(result.jobs(), runs.logged(), result.jobDays().size()));
    if (runs.incomplete() + runs.overLargestJob() > 0) {
      table.row(
          "left out",
          "%,d without a time or cores, %,d over --largest-job"
              .formatted(runs.incomplete(), runs.overLargestJob()));
    }
    if (runs.withoutUtilisation() > 0) {
      table.row(
          "assumed",
          "full utilisation for %,d runs whose own is unknown"
              .formatted(runs.withoutUtilisation()));
    }
  }
}
