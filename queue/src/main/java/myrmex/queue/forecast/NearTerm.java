package myrmex.queue.forecast;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * When the cluster is first full within a forecast's horizon, in epoch seconds; null if it is not.
 *
 * @param fromS the time of the first step
 * @param toS that of the last
 * @param likelyFullS by the forecast
 * @param maybeFullS by the top of its interval
 * @param likelyFullShare of the steps, by the forecast
 */
public record NearTerm(
    long fromS,
    long toS,
    @Nullable Long likelyFullS,
    @Nullable Long maybeFullS,
    double likelyFullShare) {
  /** With fewer cores free than the rest, few jobs fit. */
  public static final double FULL_SHARE = 0.9;

  /** A forecast of cores, and the top of its interval. */
  public record Step(long timeS, double forecast, double upper) {}

  /**
   * It is full where the {@link #FULL_SHARE} of the cores run, or where more run and wait than it
   * has. Null without steps of the running cores.
   *
   * @param running in order of time
   * @param waiting may be empty
   */
  public static @Nullable NearTerm of(List<Step> running, List<Step> waiting, long cores) {
    if (running.isEmpty()) {
      return null;
    }
    // The two are seldom at their tops together, so the waiting cores count as they are forecast.
    Map<Long, Double> queued =
        waiting.stream().collect(Collectors.toMap(Step::timeS, Step::forecast));
    List<Long> likely = fullAt(running, Step::forecast, queued, cores);
    List<Long> maybe = fullAt(running, Step::upper, queued, cores);
    return new NearTerm(
        running.get(0).timeS(),
        running.get(running.size() - 1).timeS(),
        likely.isEmpty() ? null : likely.get(0),
        maybe.isEmpty() ? null : maybe.get(0),
        (double) likely.size() / running.size());
  }

  private static List<Long> fullAt(
      List<Step> steps, ToDoubleFunction<Step> busy, Map<Long, Double> queued, long cores) {
    return steps.stream()
        .filter(
            step ->
                busy.applyAsDouble(step) >= FULL_SHARE * cores
                    || busy.applyAsDouble(step) + queued.getOrDefault(step.timeS(), 0.0) > cores)
        .map(Step::timeS)
        .toList();
  }
}
