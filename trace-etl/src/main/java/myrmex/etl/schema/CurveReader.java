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
import myrmex.etl.table.TableReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Streams the curves of one file, with some of their metrics. */
public final class CurveReader implements Closeable {
  static final List<String> FIXED_COLUMNS =
      Stream.concat(Stream.of("series", "kind", "time"), Curve.LABELS.stream()).toList();
  private static final int NAME = 0;
  private static final int KIND = 1;
  private static final int TIME = 2;

  /** Sums of squares of such values are still finite. */
  private static final double LARGEST = 1e100;

  private final TableReader rows;
  private final List<String> metrics;
  private final long stepSeconds;
  private final Row row;
  private boolean started;
  private boolean more;

  public CurveReader(Configuration conf, Path file, List<String> metrics, long stepSeconds)
      throws IOException {
    this.rows =
        new TableReader(
            conf, file, Stream.concat(FIXED_COLUMNS.stream(), metrics.stream()).toList());
    this.metrics = metrics;
    this.stepSeconds = stepSeconds;
    this.row = new Row(FIXED_COLUMNS.size() + metrics.size());
  }

  /** The next curve, or null at the end of the file. */
  public @Nullable Curve next() {
    if (!started) {
      started = true;
      more = rows.next(row);
    }
    if (!more) {
      return null;
    }
    Row first = row.copy();
    LongStream.Builder times = LongStream.builder();
    List<DoubleStream.Builder> values =
        Stream.generate(DoubleStream::builder).limit(metrics.size()).toList();
    do {
      times.add(row.getLong(TIME));
      for (int metric = 0; metric < metrics.size(); metric++) {
        values.get(metric).add(value(metric));
      }
      more = rows.next(row);
    } while (more
        && row.getText(NAME).equals(first.getText(NAME))
        && row.getText(KIND).equals(first.getText(KIND)));
    return new Curve(
        first.getString(NAME),
        first.getString(KIND),
        labelsOf(first),
        stepSeconds,
        times.build().toArray(),
        values.stream().map(metric -> metric.build().toArray()).toArray(double[][]::new));
  }

  private double value(int metric) {
    double value = row.getDoubleOrNaN(FIXED_COLUMNS.size() + metric);
    if (Math.abs(value) > LARGEST) {
      throw new BadInputException(
          "the series %s has %s %s at time %d, and the limit is 1e100. Correct that line, and run ingest again."
              .formatted(
                  BadInputException.quote(row.getString(NAME)),
                  metrics.get(metric),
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
