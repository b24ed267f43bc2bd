package myrmex.jobs.forecast;

import java.util.List;
import myrmex.core.BadInputException;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.training.Training;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the forecast stage is to do.
 *
 * @param testFrom the time at which every test part starts; null to go by the holdout
 * @param level the share of true values that the intervals are to hold
 * @param from null to train from nothing
 */
public record ForecastSettings(
    InputChoice inputs,
    Holdout holdout,
    @Nullable Long testFrom,
    Training training,
    Horizon horizon,
    double level,
    @Nullable From from) {
  /** The share of each curve that is its test part, unless the user says otherwise. */
  public static final double DEFAULT_HOLDOUT = 0.2;

  public static final int DEFAULT_EPOCHS = 10;

  /**
   * The folder of an earlier model to go on from.
   *
   * @param orAnew whether to train from nothing if that model cannot be used
   */
  public record From(Path folder, boolean orAnew) {}

  public ForecastSettings {
    if (holdout.share() == 0) {
      throw new BadInputException(
          "--holdout is 0; forecast needs a test part to score, such as 0.2 for the last 20%.");
    }
  }

  /** The defaults, but for these. */
  public static ForecastSettings of(@Nullable String metric, int epochs, long seed) {
    return new ForecastSettings(
        new InputChoice(metric, null, null),
        new Holdout(DEFAULT_HOLDOUT),
        null,
        new Training(epochs, Training.USUAL_RATE, seed),
        new Horizon(null, false),
        ForecastRow.Request.DEFAULT.level(),
        null);
  }

  /** For so many steps, even if the history is too short to train for them all. */
  public ForecastSettings withHorizon(int steps) {
    return new ForecastSettings(
        inputs, holdout, testFrom, training, new Horizon(steps, false), level, from);
  }

  /** For another metric of the same curves, whose earlier model lies in this subfolder. */
  ForecastSettings forSubfolder(String folder, String metric) {
    List<String> with = inputs.with();
    return new ForecastSettings(
        new InputChoice(metric, inputs.design(), with),
        holdout,
        testFrom,
        training,
        horizon,
        level,
        from == null ? null : new From(new Path(from.folder(), folder), true));
  }
}
