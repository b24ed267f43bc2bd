package myrmex.etl.schema;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Row;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Streams the curves of a {@link CurveSplit}. */
public final class CurveReader implements Closeable {
  static final List<String> FIXED_COLUMNS =
      Stream.concat(Stream.of("series", "kind", "time"), Curve.LABELS.stream()).toList();
  private static final int NAME = 0;
  private static final int KIND = 1;
  private static final int TIME = 2;

  /** Sums of squares of such values are still finite. */
  private static final double LARGEST = 1e100;

  private final CurveSplit split;
  private final SeriesRows rows;
  private @Nullable Row row;
  private long seen;

  CurveReader(Configuration conf, CurveSplit split) throws IOException {
    this.split = split;
    List<String> columns = Stream.concat(FIXED_COLUMNS.stream(), split.metrics().stream()).toList();
    this.rows = new SeriesRows(conf, split.files(), columns, split.range());
    this.row = rows.next();
  }

  /** The next curve, or null after the last. */
  public @Nullable Curve next() {
    while (row != null) {
      Row first = row.copy();
      if (!split.kind().isEmpty() && first.getString(KIND).compareTo(split.kind()) > 0) {
        return null; // The curves are sorted by kind.
      }
      if ((split.kind().isEmpty() || split.kind().equals(first.getString(KIND)))
          && seen++ % split.shares() == split.share()) {
        return read(first);
      }
      while (nextOf(first) != null) {
        // It is another task's.
      }
    }
    return null;
  }

  /** The next row, unless it starts another curve. */
  private @Nullable Row nextOf(Row first) {
    row = rows.next();
    return row != null
            && row.getText(NAME).equals(first.getText(NAME))
            && row.getText(KIND).equals(first.getText(KIND))
        ? row
        : null;
  }

  private Curve read(Row first) {
    int metrics = split.metrics().size();
    LongStream.Builder times = LongStream.builder();
    List<DoubleStream.Builder> values =
        Stream.generate(DoubleStream::builder).limit(metrics).toList();
    for (Row point = first; point != null; point = nextOf(first)) {
      times.add(point.getLong(TIME));
      for (int metric = 0; metric < metrics; metric++) {
        values.get(metric).add(value(point, metric));
      }
    }
    return new Curve(
        first.getString(NAME),
        first.getString(KIND),
        labelsOf(first),
        split.stepSeconds(),
        times.build().toArray(),
        values.stream().map(metric -> metric.build().toArray()).toArray(double[][]::new));
  }

  private double value(Row row, int metric) {
    double value = row.getDoubleOrNaN(FIXED_COLUMNS.size() + metric);
    if (Math.abs(value) > LARGEST) {
      throw new BadInputException(
          "the series %s has %s %s at time %d, and the limit is 1e100. Correct that line, and run ingest again."
              .formatted(
                  BadInputException.quote(row.getString(NAME)),
                  split.metrics().get(metric),
                  value,
                  row.getLong(TIME)));
    }
    return value;
  }

  private static Map<String, String> labelsOf(Row row) {
    Map<String, String> labels = new TreeMap<>();
    for (int column = TIME + 1; column < FIXED_COLUMNS.size(); column++) {
      if (!row.isNull(column)) {
        labels.put(FIXED_COLUMNS.get(column), row.getString(column));
      }
    }
    return labels;
  }

  public float progress() {
    return rows.progress();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
