package myrmex.etl.derive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Column;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/** The series of a batch system's nodes, from the {@link Allocations} of their cores. */
public final class NodeSeries extends SeriesReducer {
  /** Marks the files of allocations whose jobs have not ended. */
  public static final Table OPEN_ALLOCATIONS = Allocations.TABLE.with("myrmex.open", "1");

  private static final String OPEN = "open allocations";

  /** The nodes that have had a job, and when the first one started. */
  private static final Table NODES =
      new Table(
          Checkpoints.STATE_PREFIX + "nodes",
          List.of(
              Column.required("node", Column.Kind.TEXT),
              Column.required("first_us", Column.Kind.LONG)));

  // The columns of a record in the shuffle. One of a known node has only its first start.
  private static final int START = 0;
  private static final int END = 1;
  private static final int CPU_PERCENT = 2;
  private static final int CORES = 3;

  /** What a log's records and its files cover. */
  public record Coverage(LogCoverage records, FileCoverage files) {
    /** Where a node without a job is idle. */
    LogCoverage idle() {
      return files.correct(records);
    }

    long agreesUntil(Coverage other) {
      return Math.min(idle().agreesUntil(other.idle()), files.agreesUntil(other.files));
    }
  }

  /**
   * Finds the latest cut before which the series stay as they are. A job's CPU time is known only
   * at its end, so that cut lies before the start of the jobs that have just ended.
   *
   * @param resumed the cut from which the allocations were derived again
   * @param dropped the earlier allocations from there on
   */
  public static long lastUnchangedCut(
      Derivation derivation, long resumed, List<TableFile> dropped, Coverage before, Coverage now)
      throws IOException {
    Checkpoints checkpoints = derivation.checkpoints();
    if (!checkpoints.isResumed()) {
      return resumed;
    }
    SeriesGrid grid = derivation.jobGrid();
    long limit = Math.min(resumed, before.agreesUntil(now) * SeriesGrid.SECOND);
    long[] cuts = checkpoints.cuts().headSet(limit, true).stream().mapToLong(cut -> cut).toArray();
    List<TableFile> added = checkpoints.filesFrom(resumed, Allocations.NAME);
    long[] oldDigests = digests(derivation.tables(), dropped, grid, cuts);
    int differing = Arrays.mismatch(oldDigests, digests(derivation.tables(), added, grid, cuts));
    return new Periods(Periods.BEGINNING, cuts).endedBy(differing < 0 ? cuts.length : differing);
  }

  /** For each cut, a hash of what the allocations add to the slots before it, in any order. */
  private static long[] digests(Dataset tables, List<TableFile> files, SeriesGrid grid, long[] cuts)
      throws IOException {
    long[] digests = new long[cuts.length];
    for (TableFile file : files) {
      tables.scan(
          List.of(file),
          Allocations.TABLE,
          row -> {
            Digest digest = new Digest().add(isOpen(file) ? 1 : 0).add(startOf(row));
            for (int text : List.of(Allocations.JOB, Allocations.HOSTS, Allocations.HOST_CORES)) {
              digest = digest.add(row.getText(text));
            }
            for (int share : List.of(Allocations.CPU_PERCENT, Allocations.FIRST_HOST_CPU_PERCENT)) {
              digest = digest.add(Double.doubleToLongBits(row.getDoubleOrNaN(share)));
            }
            for (int cut = 0; cut < cuts.length; cut++) {
              long slotStart = grid.ceiling(cuts[cut]);
              if (startOf(row) < slotStart) {
                digests[cut] += digest.add(Math.min(slotStart, endOf(row, grid))).value();
              }
            }
          });
    }
    return digests;
  }

  private static boolean isOpen(TableFile allocations) {
    return allocations.footer().keySet().containsAll(OPEN_ALLOCATIONS.footer().keySet());
  }

  private static long startOf(Row allocation) {
    return Math.round(allocation.getDouble(Allocations.START) * SeriesGrid.SECOND);
  }

  private static long endOf(Row allocation, SeriesGrid grid) {
    long end = Math.round(allocation.getDouble(Allocations.END) * SeriesGrid.SECOND);
    // The log ends within a slot, whose rest must not count as idle.
    return allocation.getBoolean(Allocations.RUNNING) ? grid.ceiling(end) : end;
  }

  /**
   * Derives the series from a cut on.
   *
   * @param allocations the files of all that end after it
   */
  public static void derive(
      Derivation derivation, long from, List<TableFile> allocations, Coverage coverage)
      throws IOException, InterruptedException {
    Checkpoints checkpoints = derivation.checkpoints();
    List<RowInput.Part> input = new ArrayList<>();
    for (RowInput.Part part : RowInput.partsOf(allocations, Allocations.TABLE.columnNames())) {
      String table = isOpen(part.file()) ? OPEN : Allocations.NAME;
      input.add(new RowInput.Part(part.file(), table, part.columns(), part.firstPlace()));
    }
    input.addAll(
        RowInput.partsOf(checkpoints.filesEndedBy(from, NODES.name()), NODES.columnNames()));
    Job job = derivation.job(SeriesGrid.TABLE, input, ByNode.class, NodeSeries.class);
    derivation.jobGrid().storeIn(job.getConfiguration());
    TaskSetting.put(job, coverage.idle());
    TaskSetting.put(job, coverage.files());
    TaskSetting.put(job, checkpoints.dropFrom(from, SeriesGrid.TABLE, NODES.name()));
    derivation.keep(derivation.runAside(job), SeriesGrid.TABLE, NODES.name());
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    String node = key.groupTexts().get(1);
    Periods periods = series().periods();
    series().begin(SeriesKind.NODE, node);
    for (Row record : records) {
      if (record.isNull(END)) {
        series().resumeNode(record.getLong(START));
      } else {
        double[] values = {
          record.getDouble(CPU_PERCENT), record.getDouble(CORES), Double.NaN, Double.NaN
        };
        series().add(record.getLong(START), record.getLong(END), values);
      }
    }
    endSeries();
    Row known = new Row(NODES);
    known.setText(0, node);
    known.setLong(1, series().earliest());
    for (int cut = 0; cut < periods.cuts().length; cut++) {
      if (series().earliest() < series().grid().ceiling(periods.cuts()[cut])) {
        out.write(Periods.table(NODES, periods.endedBy(cut)), known);
      }
    }
  }

  /**
   * Cuts each allocation into a record for each node and block of slots. Within a block the records
   * sort by job, so that sums round alike however the allocations are divided into files.
   */
  static final class ByNode extends Mapper<LongWritable, Row, SortKey, Row> {
    private final SortKey key = new SortKey();
    private final Row record = new Row(CORES + 1);

    @Override
    public void run(Mapper<LongWritable, Row, SortKey, Row>.Context task)
        throws IOException, InterruptedException {
      SeriesGrid grid = SeriesGrid.from(task.getConfiguration());
      long start = Periods.of(task.getConfiguration()).start();
      long from = start == Periods.BEGINNING ? start : grid.ceiling(start);
      String table = RowInput.tableOf(task.getInputSplit());
      while (task.nextKeyValue()) {
        Row row = task.getCurrentValue();
        if (table.equals(NODES.name())) {
          record.setLong(START, row.getLong(1));
          task.write(keyOf(row.getText(0)).add(Long.MIN_VALUE), record);
        } else if (endOf(row, grid) > from) {
          write(row, Math.max(from, startOf(row)), table.equals(OPEN), grid, task);
        }
      }
    }

    private SortKey keyOf(Binary node) {
      return key.clear().add(SeriesKind.NODE.text()).add(node).endPartition().endGroup();
    }

    private void write(
        Row allocation,
        long from,
        boolean open,
        SeriesGrid grid,
        Mapper<LongWritable, Row, SortKey, Row>.Context task)
        throws IOException, InterruptedException {
      Binary job = Allocations.jobNumber(allocation.getString(Allocations.JOB));
      String[] hosts = allocation.getString(Allocations.HOSTS).split("\\+", -1);
      String[] cores = allocation.getString(Allocations.HOST_CORES).split("\\+", -1);
      long end = endOf(allocation, grid);
      for (int i = 0; i < hosts.length; i++) {
        int percent =
            i == 0 && allocation.isNull(Allocations.CPU_PERCENT)
                ? Allocations.FIRST_HOST_CPU_PERCENT
                : Allocations.CPU_PERCENT;
        record.setDouble(CPU_PERCENT, allocation.getDoubleOrNaN(percent));
        record.setDouble(CORES, Integer.parseInt(cores[i]));
        keyOf(Binary.fromString(hosts[i]));
        for (long start = from; start < end && record.getDouble(CORES) > 0; ) {
          long block = SeriesGrid.blockOf(grid.slotOf(start));
          record.setLong(START, start);
          start = Math.min(end, grid.startOf(block + SeriesGrid.BLOCK_SLOTS));
          record.setLong(END, start);
          key.backToGroup().add(block).add(open ? 1 : 0).add(job);
          task.write(key.add(task.getCurrentKey().get()), record);
        }
      }
    }
  }
}
