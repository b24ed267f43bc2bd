package myrmex.grid.resources;

import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Each resource changes at random, at a rate of its own. At a change it leaves, or takes a new
 * share of its full speed. One that has left joins again at its next change.
 */
public record ModelledChanges(Scenario scenario) implements ChangeModel {
  public static final Setting CHANGES_PER_RUN = Setting.number("changes_per_run", 0, 100);
  static final Setting RATE_RATIO = Setting.number("rate_ratio", 1, 100);
  public static final Setting LOWEST_SHARE = Setting.number("lowest_share", 0.05, 1);
  static final Setting LEAVE_SHARE = Setting.number("leave_share", 0, 0.5);
  static final Setting HISTORY_RUNS = Setting.number("history_runs", 0, 100);
  public static final List<Setting> SETTINGS =
      List.of(CHANGES_PER_RUN, RATE_RATIO, LOWEST_SHARE, LEAVE_SHARE, HISTORY_RUNS);

  @Override
  public List<Resource> applyTo(List<Resource> steady, double runSeconds, long seed) {
    double period = runSeconds / scenario.number(CHANGES_PER_RUN);
    if (period == 0 || !Double.isFinite(period)) {
      return steady;
    }
    double since = -runSeconds * scenario.number(HISTORY_RUNS);
    return IntStream.range(0, steady.size())
        .mapToObj(
            number ->
                steady
                    .get(number)
                    .with(
                        () ->
                            steps(
                                steady.get(number).firstSpeed(),
                                since,
                                period,
                                new RandomStream(seed, "changes", number))))
        .toList();
  }

  private Iterator<Step> steps(double full, double since, double usualPeriod, RandomStream random) {
    double period = usualPeriod * random.logUniform(scenario.number(RATE_RATIO));
    DoubleSupplier speed = () -> full * random.uniform(scenario.number(LOWEST_SHARE), 1);
    return Stream.iterate(
            new Step(since, speed.getAsDouble()),
            last ->
                new Step(
                    last.time() + random.exponential(period),
                    last.speed() > 0 && random.chance(scenario.number(LEAVE_SHARE))
                        ? 0
                        : speed.getAsDouble()))
        .iterator();
  }
}
