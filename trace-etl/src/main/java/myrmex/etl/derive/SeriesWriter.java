package myrmex.etl.derive;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;
import java.util.Locale;
import myrmex.core.BadInputException;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Adds spans of time up into the slots of one series after another, and writes the rows. A series'
 * spans may come in any order within a block of slots, but the blocks come in order of time.
 */
public final class SeriesWriter {
  private static final int NAME = 0;
  private static final int KIND = 1;
  private static final int TIME = 2;
  private static final int FIRST_METRIC = 3;
  private static final long NONE = Long.MIN_VALUE;

  private final SeriesGrid grid;
  private final Table table;
  private final Periods periods;
  private final LogCoverage coverage;
  private final FileCoverage files;
  private final TaskInputOutputContext<?, ?, Table, Row> out;
  private final int metrics;
  private final long longest;
  private final Row row;
  private final BitSet used = new BitSet(SeriesGrid.BLOCK_SLOTS);
  private final double[] values;
  private final double[] weights;

  private SeriesKind kind = SeriesKind.GIVEN;
  private long block = NONE;
  private long lastSlot;
  private long earliest;
  private long rows;

  /** No row of the series goes to a period before this one. */
  private long leastPeriod;

  private long period = Periods.BEGINNING;
  private Table tableOfPeriod;

  SeriesWriter(TaskInputOutputContext<?, ?, Table, Row> out) {
    this.out = out;
    grid = SeriesGrid.from(out.getConfiguration());
    coverage = TaskSetting.find(out.getConfiguration(), LogCoverage.class).orElse(LogCoverage.NONE);
    files = TaskSetting.find(out.getConfiguration(), FileCoverage.class).orElse(FileCoverage.NONE);
    periods = Periods.of(out.getConfiguration());
    int partition = out.getTaskAttemptID().getTaskID().getId();
    table = grid.table().with(CurveTable.PARTITION_KEY, Integer.toString(partition));
    tableOfPeriod = table;
    metrics = grid.metrics().size();
    longest = (long) ((double) SeriesGrid.MOST_SLOTS * grid.step());
    row = new Row(table);
    values = new double[SeriesGrid.BLOCK_SLOTS * metrics];
    weights = new double[values.length];
  }

  public SeriesGrid grid() {
    return grid;
  }

  public Periods periods() {
    return periods;
  }

  /** The table of the last period. */
  Table table() {
    return Periods.table(table, periods.last());
  }

  /** When the series starts. */
  long earliest() {
    return earliest;
  }

  public void begin(SeriesKind newKind, String name) {
    kind = newKind;
    row.clear();
    row.setText(NAME, name);
    row.setText(KIND, kind.text());

    earliest = Long.MAX_VALUE;
    rows = 0;
    leastPeriod = periods.start();
  }

  /** Goes on with a node that has rows before the first period, from this time on. */
  void resumeNode(long first) {
    earliest = first;
    lastSlot = grid.slotOf(grid.ceiling(periods.start())) - 1;
    rows = 1;
  }

  /** Writes all spans so far, which must fill whole slots, and saves what the next period needs. */
  public void endPeriod(long cut, DataOutput state) throws IOException, InterruptedException {
    writeBlock();
    leastPeriod = cut;
    StateText.write(state, earliest, lastSlot, rows);
  }

  /** Goes on from what {@link #endPeriod} saved. */
  public void resume(DataInput state) throws IOException {
    earliest = StateText.read(state);
    lastSlot = StateText.read(state);
    rows = StateText.read(state);
  }

  /** Takes those labels that the series still lacks, from these columns of a row. */
  public void label(Row labels, int firstColumn) {
    for (int i = 0; i < SeriesGrid.LABELS.size(); i++) {
      int column = FIRST_METRIC + metrics + i;
      if (row.isNull(column)) {
        row.copy(column, labels, firstColumn + i);
      }
    }
  }

  /** Adds a span with a value for each metric, which is NaN if it is missing. */
  public void add(long start, long end, double[] spanValues)
      throws IOException, InterruptedException {
    double weight = kind.weightOf(spanValues);
    for (long slot = grid.slotOf(start); start < end; slot++) {
      if (SeriesGrid.blockOf(slot) != block) {
        writeBlock();
        block = SeriesGrid.blockOf(slot);
      }
      earliest = Math.min(earliest, start);
      requireWithinLimit(earliest, start);
      long until = Math.min(end, grid.startOf(slot + 1));
      addToSlot((int) (slot - block), (double) (until - start) / grid.step(), weight, spanValues);
      start = until;
    }
  }

  private void addToSlot(int slot, double share, double weight, double[] spanValues) {
    used.set(slot);
    for (int metric = 0; metric < metrics; metric++) {
      double value = spanValues[metric];
      if (!Double.isNaN(value)) {
        int at = slot * metrics + metric;
        weights[at] += share * weight;
        // A running mean gives a lone value back exactly, which a sum over its weight need not.
        values[at] +=
            kind.isSum(metric)
                ? value * share
                : (value - values[at]) * (share * weight / weights[at]);
      }
    }
  }

  /** Writes what is left, and returns whether the series had any row. */
  boolean end() throws IOException, InterruptedException {
    writeBlock();
    if (rows > 0 && kind == SeriesKind.NODE) {
      writeIdleUntil(firstSlotFrom(coverage.end()));
    }
    return rows > 0;
  }

  /**
   * Of the series that has just ended, the slots between its first and its last that have no row.
   */
  public long emptySlots() {
    return rows == 0 ? 0 : lastSlot - grid.slotOf(earliest) + 1 - rows;
  }

  private void writeBlock() throws IOException, InterruptedException {
    for (int i = used.nextSetBit(0); i >= 0; i = used.nextSetBit(i + 1)) {
      long slot = block + i;
      if (rows > 0 && kind == SeriesKind.NODE) {
        writeIdleUntil(slot);
      }
      for (int metric = 0; metric < metrics; metric++) {
        int at = i * metrics + metric;
        row.setDoubleOrNull(FIRST_METRIC + metric, weights[at] > 0 ? values[at] : Double.NaN);
        values[at] = 0;
        weights[at] = 0;
      }
      write(slot);
    }
    used.clear();
  }

  /** After a job a node is idle, as long as the log goes on. */
  private void writeIdleUntil(long endSlot) throws IOException, InterruptedException {
    for (int metric = 0; metric < SeriesKind.NODE_METRICS.size(); metric++) {
      row.setDouble(FIRST_METRIC + metric, 0);
    }
    for (long slot = lastSlot + 1; slot < endSlot; ) {
      long covered = firstSlotFrom(coverage.nextCovered(secondsOf(slot)));
      if (covered == slot) {
        write(slot++);
      } else {
        slot = covered;
      }
    }
  }

  private long firstSlotFrom(long seconds) {
    return grid.slotOf(seconds * SeriesGrid.SECOND - 1) + 1;
  }

  private void write(long slot) throws IOException, InterruptedException {
    row.setLong(TIME, secondsOf(slot));
    long holding = Math.max(leastPeriod, periods.holding(grid.startOf(slot)));
    if (holding != period) {
      period = holding;
      tableOfPeriod = Periods.table(table, period);
    }
    // A job that spans a missing file is known, but the node's other jobs are not.
    if (!files.misses(secondsOf(slot))) {
      out.write(tableOfPeriod, row);
    }
    lastSlot = slot;
    rows++;
  }

  private long secondsOf(long slot) {
    return grid.startOf(slot) / SeriesGrid.SECOND;
  }

  /** Refuses the series if it runs from one of these times to the other. */
  public void requireWithinLimit(long first, long latest) {
    if (latest - first < longest) {
      return;
    }
    throw new BadInputException(
        String.format(
            Locale.ROOT,
            "the series %s runs from time %d to %d, which is over the limit of %,d steps of %d s.\n"
                + "If one of those times is a stray, remove its line; otherwise raise --step.",
            BadInputException.quote(row.getString(NAME)),
            first / SeriesGrid.SECOND,
            latest / SeriesGrid.SECOND,
            SeriesGrid.MOST_SLOTS,
            grid.step() / SeriesGrid.SECOND));
  }
}
