package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.risk.Forecast;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.jobs.forecast.ForecastRow;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.ForecastPoints;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.PlanningWindow;
import org.apache.hadoop.fs.Path;

/**
 * The output folders of forecast or predict, one for each of some metrics.
 *
 * @param window from the input's end to the end of the shortest forecast
 * @param tested as long windows of the input, on which all the forecasters were tested
 */
record StoredForecasts(PlanningWindow window, ExpectedLoads ahead, List<ExpectedLoads> tested) {
  private static final int MOST_TESTED = 6;

  private record Folder(Dataset tables, ForecastRow.Stored stored) {}

  /** Each folder must be of another metric, and continue the curves. */
  static StoredForecasts read(List<Path> paths, KnownLoads known, Workspace workspace)
      throws IOException {
    Curve any = known.curves().get(0);
    Set<String> names = known.curves().stream().map(Curve::name).collect(Collectors.toSet());
    Predicate<ForecastRow> wanted =
        row -> row.kind().equals(any.kind()) && names.contains(row.series());
    List<Folder> folders = new ArrayList<>();
    Map<String, ForecastPoints> byMetric = new TreeMap<>();
    for (Path path : paths) {
      ForecastRow.Stored stored = ForecastRow.Stored.in(path, workspace);
      String name = workspace.nameOf(path);
      if (stored.stepSeconds() != any.stepSeconds()) {
        throw new BadInputException(
            "%s has steps of %d s, and --input of %d s; forecast from that input."
                .formatted(name, stored.stepSeconds(), any.stepSeconds()));
      }
      ForecastPoints points = new ForecastPoints(stored.level());
      if (!known.metrics().contains(stored.metric())
          || byMetric.put(stored.metric(), points) != null) {
        throw new BadInputException(
            "%s forecasts %s; each --forecast must be of another one of --metrics."
                .formatted(name, BadInputException.quote(stored.metric())));
      }
      Dataset tables = new Dataset(workspace.conf(), path);
      stored.table().scan(tables, row -> add(row, wanted, points));
      requireContinues(points, known, name);
      folders.add(new Folder(tables, stored));
    }
    long until = byMetric.values().stream().mapToLong(ForecastPoints::lastTime).min().orElseThrow();
    PlanningWindow window =
        PlanningWindow.of(known.curves(), known.lastTime(), until - known.lastTime());
    return new StoredForecasts(
        window,
        new ExpectedLoads(known.metrics(), byMetric, window.times()),
        tested(folders, wanted, known.metrics(), window));
  }

  private static void add(ForecastRow row, Predicate<ForecastRow> wanted, ForecastPoints points) {
    if (wanted.test(row)) {
      points.add(row.series(), row.time(), row.forecast(), row.upper(), row.lstm());
    }
  }

  private static void requireContinues(ForecastPoints points, KnownLoads known, String name) {
    if (points.isEmpty()) {
      throw new BadInputException(name + " has no forecast of any series of --input.");
    }
    if (points.lastTime() <= known.lastTime()) {
      throw new BadInputException(
          name + " ends before --input does; run predict on that input, without --until.");
    }
    if (points.firstTime() > known.lastTime() + known.curves().get(0).stepSeconds()) {
      throw new BadInputException(
          name + " starts later than right after --input; give the input that it was made from.");
    }
  }

  /** A window is known by its origin, the step before its first. They are spread over the test. */
  private static List<ExpectedLoads> tested(
      List<Folder> folders,
      Predicate<ForecastRow> wanted,
      List<String> metrics,
      PlanningWindow window)
      throws IOException {
    long[] ahead = window.times();
    long step = folders.get(0).stored.stepSeconds();
    SortedMap<Long, Integer> counts = new TreeMap<>();
    for (Folder folder : folders) {
      SortedSet<Long> origins = new TreeSet<>();
      folder.stored.scanTested(
          folder.tables,
          row -> {
            if (row.horizon() == ahead.length && row.time() <= window.now() && wanted.test(row)) {
              origins.add(row.time() - row.horizon() * step);
            }
          });
      origins.forEach(origin -> counts.merge(origin, 1, Integer::sum));
    }
    counts.values().removeIf(count -> count < folders.size());
    List<Long> shared = List.copyOf(counts.keySet());
    int taken = Math.min(MOST_TESTED, shared.size());
    SortedMap<Long, Map<String, ForecastPoints>> chosen = new TreeMap<>();
    IntStream.rangeClosed(1, taken)
        .forEach(part -> chosen.put(shared.get(part * shared.size() / taken - 1), new HashMap<>()));
    for (Folder folder : chosen.isEmpty() ? List.<Folder>of() : folders) {
      folder.stored.scanTested(
          folder.tables,
          row -> {
            Map<String, ForecastPoints> own = chosen.get(row.time() - row.horizon() * step);
            if (own != null) {
              add(
                  row,
                  wanted,
                  own.computeIfAbsent(
                      folder.stored.metric(), unused -> new ForecastPoints(folder.stored.level())));
            }
          });
    }
    return chosen.entrySet().stream()
        .map(
            one ->
                new ExpectedLoads(
                    metrics,
                    one.getValue(),
                    Arrays.stream(ahead).map(time -> time - window.now() + one.getKey()).toArray()))
        .toList();
  }

  /** For these series, as the planner takes it. */
  static Forecast forecastOf(
      ExpectedLoads loads, List<String> series, ToDoubleFunction<ForecastPoints.Point> value) {
    return new Forecast(
        loads.times(),
        loads.rows(series, value),
        loads.rows(series, ForecastPoints.Point::deviation));
  }
}
