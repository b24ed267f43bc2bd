package myrmex.etl.format.series.resample;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import myrmex.etl.derive.Derivation;
import myrmex.etl.schema.SeriesGrid;

/** Chooses one grid for all series from their rhythms, in whatever order those come. */
final class StepChoice {
  private static final long DAY = 86_400;

  /** Months differ in length, so monthly samples would drift across a grid of their own. */
  private static final long SHORTEST_MONTH = 28 * DAY;

  /** A rarer step is a burst, for which the whole table is not made finer. */
  private static final double LEAST_SHARE = 0.01;

  private static final double MOST_SLOTS_PER_SAMPLE = 20;
  private static final double SLOTS_ALWAYS_ALLOWED = 1e6;

  /** Samples within this share of a step of round times are put on those. */
  private static final double ROUND_WITHIN = 0.25;

  private record Grid(long step, long phase) {}

  // Each of these counts samples.
  private final NavigableMap<Long, Long> bySteps = new TreeMap<>();
  private final NavigableMap<Long, Long> byRegularSteps = new TreeMap<>();
  private final Map<Grid, Long> byGrids = new HashMap<>();

  private long samples;
  private long sampledSeconds;
  private long longestSeconds;

  /** Takes a stretch of this length. */
  void add(SampleRhythm rhythm, long seconds) {
    byGrids.merge(new Grid(rhythm.step(), rhythm.phase()), rhythm.samples(), Long::sum);
    if (rhythm.step() > 0) {
      bySteps.merge(rhythm.step(), rhythm.samples(), Long::sum);
      samples += rhythm.samples();
      sampledSeconds += Math.min(seconds + rhythm.step(), rhythm.step() * rhythm.samples());
      longestSeconds = Math.max(longestSeconds, seconds + rhythm.step());
    }
    if (rhythm.regular()) {
      byRegularSteps.merge(rhythm.step(), rhythm.samples(), Long::sum);
    }
  }

  /** The step of the median sample. */
  long usualStep() {
    long seen = 0;
    for (Map.Entry<Long, Long> step : bySteps.entrySet()) {
      seen += step.getValue();
      if (2 * seen >= samples) {
        return step.getKey();
      }
    }
    return Derivation.DEFAULT_STEP_SECONDS;
  }

  /** The finest step that is common and keeps the table in proportion to its input. */
  long step() {
    long usual = usualStep();
    long finest =
        byRegularSteps.headMap(usual).keySet().stream()
            .filter(step -> !SampleRhythm.agree(step, usual) && leads(step) && isAffordable(step))
            .findFirst()
            .orElse(usual);
    return finest < SHORTEST_MONTH ? finest : DAY;
  }

  /** Whether the step is common, and the commonest of those that differ from it by jitter. */
  private boolean leads(long step) {
    long own = byRegularSteps.getOrDefault(step, 0L);
    long near = 0;
    for (Map.Entry<Long, Long> other : byRegularSteps.subMap(step / 2, 2 * step).entrySet()) {
      if (SampleRhythm.agree(other.getKey(), step)) {
        if (other.getValue() > own) {
          return false;
        }
        near += other.getValue();
      }
    }
    return near >= LEAST_SHARE * samples;
  }

  private boolean isAffordable(long step) {
    return longestSeconds / step < SeriesGrid.MOST_SLOTS
        && (double) sampledSeconds / step
            <= Math.max(SLOTS_ALWAYS_ALLOWED, MOST_SLOTS_PER_SAMPLE * samples);
  }

  /** Where the slots start: at round times, unless the samples of this step agree on another. */
  long phaseAt(long step) {
    Phases phases = new Phases(step);
    byGrids.forEach(
        (grid, count) -> {
          if (grid.step() == step || (samples == 0 && step == usualStep())) {
            phases.add(grid.phase() == SampleRhythm.ADRIFT ? 0 : grid.phase(), count);
          }
        });
    return phases.usual(ROUND_WITHIN).orElse(0);
  }
}
