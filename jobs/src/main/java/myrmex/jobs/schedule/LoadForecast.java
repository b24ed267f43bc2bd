package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.etl.table.Dataset;
import myrmex.jobs.forecast.Outlook;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.deeplearning4j.nn.conf.layers.LSTM;

/**
 * The forecast load on the rows of a fleet that name a background series.
 *
 * @param name the folder that it came from
 * @param loads by the row, the share of a VM that is taken in each step from the start
 * @param start the time of the first step, which follows the latest point of any of the series
 */
record LoadForecast(
    String name, Basis basis, long stepSeconds, Map<Integer, double[]> loads, long start) {
  /** However high its other load, a VM gives its tasks some time. */
  private static final double HIGHEST_LOAD = 0.95;

  /** Which column of the forecast is planned with. */
  enum Basis {
    LSTM,
    PERSISTENCE,
    UPPER;

    private double of(Outlook row) {
      return switch (this) {
        case LSTM -> row.forecast();
        case PERSISTENCE -> row.persistence();
        case UPPER -> row.upper();
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads the output of forecast or of predict. */
  static LoadForecast read(Workspace workspace, Path folder, Basis basis, NamedFleet fleet)
      throws IOException {
    String name = workspace.nameOf(folder);
    Configuration conf = workspace.conf();
    Outlook.Stored stored = Outlook.Stored.in(folder, workspace);
    Map<String, List<Outlook>> named = new HashMap<>();
    fleet
        .fleet()
        .backgrounds()
        .values()
        .forEach(background -> named.put(background.series(), new ArrayList<>()));
    stored
        .table()
        .scan(
            new Dataset(conf, folder),
            row -> Optional.ofNullable(named.get(row.series())).ifPresent(rows -> rows.add(row)));

    String metric = Summary.storedText(folder, "/metric", conf);
    boolean percent = metric.endsWith("_pct");
    Map<Integer, double[]> loads = new TreeMap<>();
    Map<Integer, Long> firstTimes = new TreeMap<>();
    fleet
        .fleet()
        .backgrounds()
        .forEach(
            (row, background) -> {
              List<Outlook> steps = Objects.requireNonNull(named.get(background.series()));
              String subject =
                  "%s: the background of %s is %s"
                      .formatted(
                          fleet.name(),
                          BadInputException.quote(fleet.fleet().types().get(row).name()),
                          BadInputException.quote(background.series()));
              if (steps.isEmpty()) {
                throw new BadInputException(
                    "%s, and %s has no forecast of that series. Check the name, and whether it is in too_short/ there."
                        .formatted(subject, name));
              }
              if (steps.stream().map(Outlook::kind).distinct().count() > 1) {
                throw new BadInputException(
                    "%s, and %s has series of several kinds by that name. Run predict with --kind."
                        .formatted(subject, name));
              }
              double full =
                  Double.isNaN(background.full()) ? (percent ? 100 : 1) : background.full();
              if (Double.isNaN(background.full())
                  && !percent
                  && (metric.equals("cores") || steps.get(0).persistence() > 2)) {
                throw new BadInputException(
                    "%s, whose last value of %s is no share of a VM. Give the value at which a VM is full in a column background_full."
                        .formatted(subject, Summary.figure(steps.get(0).persistence())));
              }
              firstTimes.put(row, steps.get(0).time());
              loads.put(
                  row,
                  steps.stream()
                      .mapToDouble(
                          outlook -> Math.max(0, Math.min(HIGHEST_LOAD, basis.of(outlook) / full)))
                      .toArray());
            });
    long start = Collections.max(firstTimes.values());
    firstTimes.forEach(
        (row, first) -> {
          double[] steps = Objects.requireNonNull(loads.get(row));
          long past = (start - first) / stored.stepSeconds();
          if (past >= steps.length) {
            throw new BadInputException(
                "%s: the series %s ended %,d steps before the latest, and its forecast in %s does not reach the start of the batch. Run predict with a longer --horizon, or take that background out."
                    .formatted(
                        fleet.name(),
                        BadInputException.quote(
                            Objects.requireNonNull(fleet.fleet().backgrounds().get(row)).series()),
                        past,
                        name));
          }
          loads.put(row, Arrays.copyOfRange(steps, (int) past, steps.length));
        });
    return new LoadForecast(name, basis, stored.stepSeconds(), loads, start);
  }

  /** A row's mean load over the first so many seconds. Past the horizon its last forecast holds. */
  double meanLoad(int row, double seconds) {
    double[] steps = loads.get(row);
    if (steps == null) {
      return 0;
    }
    double length = Math.max(1, seconds / stepSeconds);
    double mean = steps[steps.length - 1];
    for (int step = 0; step < steps.length; step++) {
      mean +=
          (steps[step] - steps[steps.length - 1])
              * Math.max(0, Math.min(1, length - step))
              / length;
    }
    return mean;
  }
}
