package myrmex.report.pack;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of a run of {@code pack}. The budget has a time or steps.
 *
 * @param since in seconds, if it was given; so is {@code until}
 * @param risk with forecasts
 * @param maxMoves with a running placement
 * @param risks in a backtest, as are the next two
 */
public record SettingsUsed(
    List<String> metrics,
    double[] capacity,
    String algorithm,
    String device,
    @Nullable Double timeSeconds,
    @Nullable Long steps,
    @Nullable Integer ants,
    int islands,
    int rounds,
    @Nullable Long since,
    @Nullable Long until,
    @Nullable Integer maxMoves,
    @Nullable Double risk,
    @Nullable List<Double> risks,
    @Nullable Integer epochs,
    @Nullable Double holdout) {}
