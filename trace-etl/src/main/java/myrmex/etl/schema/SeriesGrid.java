package myrmex.etl.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import myrmex.core.Curve;
import myrmex.etl.table.Column;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Table;
import org.apache.hadoop.conf.Configuration;

/**
 * The slots and the metrics of the {@code series} table. Times are in microseconds.
 *
 * @param phase where slot 0 starts
 */
public record SeriesGrid(long step, long phase, List<String> metrics) {
  public static final String TABLE = "series";

  public static final long SECOND = 1_000_000;
  public static final List<String> LABELS = Curve.LABELS;

  /** The most slots from a series' first to its last: 38 years of 300 s, or 46 days of 1 s. */
  public static final long MOST_SLOTS = 4_000_000;

  /** Slots are added up in blocks of this many, so that no task holds a whole series. */
  public static final int BLOCK_SLOTS = 256;

  private static final String SETTING = "myrmex.series.";

  public static SeriesGrid ofSeconds(long step, long phase, List<String> metrics) {
    return new SeriesGrid(step * SECOND, phase * SECOND, metrics);
  }

  /** Base64 keeps the configuration from interpreting the metrics' names. */
  public void storeIn(Configuration conf) {
    conf.setLong(SETTING + "step", step);
    conf.setLong(SETTING + "phase", phase);
    conf.set(
        SETTING + "metrics",
        Base64.getEncoder().encodeToString(String.join("\n", metrics).getBytes(UTF_8)));
  }

  public static SeriesGrid from(Configuration conf) {
    return new SeriesGrid(
        conf.getLong(SETTING + "step", 0),
        conf.getLong(SETTING + "phase", 0),
        new String(Base64.getDecoder().decode(conf.get(SETTING + "metrics")), UTF_8)
            .lines()
            .toList());
  }

  /** The step of the series in a folder, if it has any. */
  public static OptionalLong stepSecondsIn(Dataset tables) throws IOException {
    return tables.files(TABLE).stream().mapToLong(CurveTable::stepOf).findFirst();
  }

  public Table table() {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.required("series", Column.Kind.TEXT));
    columns.add(Column.required("kind", Column.Kind.TEXT));
    columns.add(Column.required("time", Column.Kind.LONG));
    metrics.forEach(metric -> columns.add(Column.optional(metric, Column.Kind.DOUBLE)));
    LABELS.forEach(label -> columns.add(Column.optional(label, Column.Kind.TEXT)));
    return new Table(
        TABLE, columns, Map.of(DatasetManifest.STEP_KEY, Long.toString(step / SECOND)));
  }

  public long slotOf(long time) {
    return Math.floorDiv(time - phase, step);
  }

  public long startOf(long slot) {
    return phase + slot * step;
  }

  /** The start of the first slot that starts at this time or later. */
  public long ceiling(long time) {
    return startOf(slotOf(time - 1) + 1);
  }

  /** The first slot of the block that holds this one. */
  public static long blockOf(long slot) {
    return slot - Math.floorMod(slot, BLOCK_SLOTS);
  }
}
