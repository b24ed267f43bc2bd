package myrmex.jobs.pack;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.risk.RiskPlanner;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.SmallShareConverter;
import myrmex.jobs.stage.TimeConverter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which time a plan is for, and how safe it must be. */
final class RiskOptions {
  static final double USUAL_OVERLOAD = 0.001;
  private static final List<Double> USUAL_OVERLOADS = List.of(0.01, 0.003, USUAL_OVERLOAD, 0.0003);

  /** A bare 0.05 may as well mean 0.05%. */
  static final class Overload extends SmallShareConverter {
    Overload() {
      super(0.01);
    }
  }

  @Option(
      names = "--overload",
      split = ",",
      paramLabel = "SHARE",
      converter = Overload.class,
      description =
          "The share of host-steps that may be overloaded. Default: 0.1%%; for --backtest a list, 1%%,0.3%%,0.1%%,0.03%%.")
  private List<Double> overloads = new ArrayList<>();

  @Option(
      names = "--ahead",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "How long the plan must hold, such as 3d. Default: as long as the history, up to a week.")
  private @Nullable Duration ahead;

  @Option(
      names = "--forecast",
      paramLabel = "DIR",
      description =
          "Plan for the steps of this output of forecast or predict. Give one for each metric.")
  private List<Path> forecasts = new ArrayList<>();

  @Option(
      names = "--hindsight",
      description = "Pack the curves as they are, for loads that are known in advance.")
  private boolean hindsight;

  /**
   * What a plan aims for.
   *
   * @param aheadSeconds null for the default
   */
  record Aim(
      boolean hindsight, double overload, @Nullable Long aheadSeconds, List<Path> forecasts) {}

  Aim aim() {
    if (overloads.size() > 1) {
      throw new BadInputException(
          "--overload takes one share, with a decimal point, such as 0.1%; a list goes with --backtest.");
    }
    return new Aim(
        hindsight,
        overloads.isEmpty() ? USUAL_OVERLOAD : overloads().get(0),
        ahead == null ? null : ahead.toSeconds(),
        forecasts);
  }

  /** Those of a backtest. */
  List<Double> overloads() {
    if (!overloads.stream()
        .allMatch(share -> share >= 1e-6 && share <= RiskPlanner.HIGHEST_TARGET)) {
      throw new BadInputException(
          "--overload must be from 0.0001% to 20%. No plan can promise 0, not even one by peaks.");
    }
    return overloads.isEmpty() ? USUAL_OVERLOADS : overloads.stream().distinct().toList();
  }

  List<Path> forecasts() {
    return forecasts;
  }
}
