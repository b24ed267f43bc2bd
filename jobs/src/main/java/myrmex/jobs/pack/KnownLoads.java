package myrmex.jobs.pack;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;

/**
 * The curves that are to be packed. A series takes no room before its first point or after its
 * last. In a gap between, or where a metric was not measured, it takes the larger of the nearest
 * values on either side.
 */
final class KnownLoads {
  private final HostSize size;
  private final List<Curve> curves;
  private final long[] times;
  private long gaps;
  private long seriesWithGaps;

  /** They are in the order of their names, whatever that of the table. */
  KnownLoads(HostSize size, List<Curve> withGaps) {
    this.size = size;
    times = timesOf(withGaps);
    Demands.requireSize(withGaps.size(), size.metrics().size(), times.length);
    curves = withGaps.stream().sorted(Comparator.comparing(Curve::name)).map(this::filled).toList();
  }

  /** Reads the table with the size's metrics. */
  static List<Curve> read(Curves input, CurveTable table, Workspace workspace) throws IOException {
    List<Curve> curves = new ArrayList<>();
    long[] longest = {0};
    table.scan(
        curve -> {
          if (input.kind().isEmpty() || input.kind().equals(curve.kind())) {
            if (!curves.isEmpty() && !curves.get(0).kind().equals(curve.kind())) {
              throw new BadInputException(
                  "%s has series of the kinds %s and %s, which do not belong on the same hosts; choose one with --kind."
                      .formatted(
                          workspace.nameOf(input.ingested()), curves.get(0).kind(), curve.kind()));
            }
            curves.add(curve);
            longest[0] = Math.max(longest[0], curve.span());
            Demands.requireSize(curves.size(), table.metrics().size(), longest[0]);
          }
        });
    if (curves.isEmpty()) {
      throw new NoCurvesException(
          "there is no series" + (input.kind().isEmpty() ? "" : " of kind " + input.kind()),
          "Choose another --kind, or ingest more of the log.");
    }
    return curves;
  }

  /** Every step at which some series is there. */
  private static long[] timesOf(List<Curve> curves) {
    LongArrayList times = new LongArrayList();
    for (Curve curve :
        curves.stream().sorted(Comparator.comparingLong(curve -> curve.times()[0])).toList()) {
      long from =
          times.isEmpty()
              ? curve.times()[0]
              : Math.max(curve.times()[0], times.getLong(times.size() - 1) + curve.stepSeconds());
      for (long time = from; time <= curve.lastTime(); time += curve.stepSeconds()) {
        times.add(time);
      }
    }
    return times.toLongArray();
  }

  private Curve filled(Curve curve) {
    long first = curve.times()[0];
    double[][] values = new double[size.metrics().size()][curve.span()];
    BitSet missing = new BitSet();
    for (int metric = 0; metric < values.length; metric++) {
      Curve measured = curve.select(metric);
      if (measured.size() == 0) {
        throw new BadInputException(
            "series %s has no value of %s at all; leave that metric or that series out."
                .formatted(BadInputException.quote(curve.name()), size.metrics().get(metric)));
      }
      for (int step = 0; step < curve.span(); step++) {
        int point = measured.pointAt(first + step * curve.stepSeconds());
        values[metric][step] =
            point >= 0
                ? measured.value(point)
                : Math.max(
                    measured.value(Math.max(0, -point - 2)),
                    measured.value(Math.min(measured.size() - 1, -point - 1)));
        missing.set(step, missing.get(step) || point < 0);
      }
    }
    gaps += missing.cardinality();
    seriesWithGaps += missing.isEmpty() ? 0 : 1;
    return new Curve(
        curve.name(),
        curve.kind(),
        curve.labels(),
        curve.stepSeconds(),
        LongStream.range(0, curve.span()).map(step -> first + step * curve.stepSeconds()).toArray(),
        values);
  }

  /** Without gaps. */
  List<Curve> curves() {
    return curves;
  }

  long lastTime() {
    return times[times.length - 1];
  }

  long[] times() {
    return times;
  }

  Demands demands() {
    return demandsOf(curves, size, times);
  }

  /** Of curves without gaps, at these times. */
  static Demands demandsOf(List<Curve> curves, HostSize size, long[] times) {
    List<double[]> rows = new ArrayList<>();
    for (Curve curve : curves) {
      double[] row = new double[size.metrics().size() * times.length];
      for (int step = 0; step < times.length; step++) {
        long point = (times[step] - curve.times()[0]) / curve.stepSeconds();
        for (int metric = 0;
            metric < size.metrics().size() && point >= 0 && point < curve.size();
            metric++) {
          row[metric * times.length + step] = curve.values()[metric][(int) point];
        }
      }
      rows.add(row);
    }
    return size.demands(curves.stream().map(Curve::name).toList(), times, rows);
  }

  void addGapsTo(Summary summary) {
    summary.put("gaps", gaps).put("series_with_gaps", seriesWithGaps);
    if (gaps > 0) {
      summary.show(
          "gaps",
          String.format(
              Locale.ROOT,
              "%,d steps in %,d series, each taken at the larger value beside it",
              gaps,
              seriesWithGaps));
    }
  }
}
