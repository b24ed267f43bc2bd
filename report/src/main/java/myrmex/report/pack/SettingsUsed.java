package myrmex.report.pack;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of a run of {@code pack}. The budget has a time or steps.
 *
 * @param since in seconds, if it was given; so is {@code until}
 * @param overload for the time after the curves
 * @param maxMoves with a running placement
 * @param overloads in a backtest, as are the next two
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
    @Nullable Double overload,
    @Nullable List<Double> overloads,
    @Nullable Integer epochs,
    @Nullable Double holdout) {}
