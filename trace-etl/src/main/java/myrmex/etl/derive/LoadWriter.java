package myrmex.etl.derive;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.etl.derive.JobSpans.Activity;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.io.api.Binary;

/** Adds up the cores that run and wait, and writes their curves into a file for each period. */
final class LoadWriter implements Closeable {
  /** Past the numbers of the nodes' files. */
  private static final int FIRST_FILE = 900_000;

  /** So many slots take 64 MB. If the queues have more, the jobs are read several times. */
  private static final int MOST_SLOTS_HELD = 4_000_000;

  private record Load(CoveredSlots.Cores running, CoveredSlots.Cores waiting) {}

  private final JobSpans spans;
  private final SpanSummary summary;
  private final LogCoverage coverage;
  private final CoveredSlots slots;
  private final Periods periods;
  private final Table table;
  private final Map<Long, TableWriter> writers = new TreeMap<>();

  /**
   * For the slots from a cut on.
   *
   * @param periods all of them
   */
  LoadWriter(
      JobSpans spans,
      SpanSummary summary,
      LogCoverage coverage,
      SeriesGrid grid,
      Periods periods,
      long from) {
    this.spans = spans;
    this.summary = summary;
    this.periods = periods;
    this.coverage = coverage;
    long start = from == Periods.BEGINNING ? 0 : grid.ceiling(from) / SeriesGrid.SECOND;
    slots = new CoveredSlots(coverage, grid.step() / SeriesGrid.SECOND, start);
    table = grid.table().with(CurveTable.PARTITION_KEY, CurveTable.LOAD_PARTITION);
  }

  /** The queues that have a curve, in the order of their rows. */
  private List<Binary> queues() {
    return summary.firstOfQueueS().entrySet().stream()
        .filter(queue -> !queue.getKey().isEmpty() && queue.getValue() < coverage.end())
        .map(queue -> Binary.fromString(queue.getKey()))
        .sorted(Binary::lexicographicCompare)
        .toList();
  }

  /** Those of the queues, and the cluster's. */
  int curves() {
    return queues().size() + (summary.firstS() < coverage.end() ? 1 : 0);
  }

  /** Takes the files of all spans that reach into the slots. Returns the paths of the new files. */
  List<Path> write(List<TableFile> jobs) throws IOException {
    List<Binary> queues = queues();
    int each = Math.max(1, MOST_SLOTS_HELD / Math.max(1, slots.size()));
    for (int first = 0; first == 0 || first < queues.size(); first += each) {
      write(jobs, first == 0, queues.subList(first, Math.min(queues.size(), first + each)));
    }
    writerOf(periods.last());
    return writers.keySet().stream().map(this::pathOf).toList();
  }

  private void write(List<TableFile> jobs, boolean withCluster, List<Binary> queues)
      throws IOException {
    Load cluster = newLoad();
    Map<Binary, Load> ofQueue = new HashMap<>();
    queues.forEach(queue -> ofQueue.put(queue, newLoad()));
    for (TableFile file : jobs) {
      spans.scan(
          file,
          span -> {
            add(span, cluster);
            Load queue = ofQueue.get(span.queue());
            if (queue != null) {
              add(span, queue);
            }
          });
    }
    if (withCluster) {
      write(SeriesKind.CLUSTER, SeriesKind.CLUSTER.text(), summary.firstS(), cluster);
    }
    for (Binary queue : queues) {
      double first = Objects.requireNonNull(summary.firstOfQueueS().get(queue.toStringUsingUTF8()));
      write(SeriesKind.QUEUE, queue, first, Objects.requireNonNull(ofQueue.get(queue)));
    }
  }

  private Load newLoad() {
    return new Load(slots.new Cores(), slots.new Cores());
  }

  private void add(JobSpans.Span span, Load load) {
    if (span.activity() == Activity.RUNS) {
      load.running().add(span.from(), span.end(), span.cores());
    } else if (span.activity() != Activity.MAY_BE_HELD || !summary.showsHolds()) {
      load.waiting().add(span.from(), endOfWait(span), span.cores());
    }
  }

  /** Where records are missing, so may be those that end a wait. */
  private double endOfWait(JobSpans.Span wait) {
    if (!wait.open() || spans.log().records().isEmpty()) {
      return wait.end();
    }
    long silence = coverage.nextSilence(coverage.nextCovered((long) wait.from()));
    return silence < coverage.end() ? (double) silence : wait.end();
  }

  private void write(SeriesKind kind, Binary name, double first, Load load) throws IOException {
    if (first >= coverage.end()) {
      return;
    }
    Row row = new Row(table);
    row.setText(table.indexOf("series"), name);
    row.setText(table.indexOf("kind"), kind.text());
    int time = table.indexOf("time");
    int runningCores = table.indexOf(SeriesKind.RUNNING_CORES);
    int waitingCores = table.indexOf(SeriesKind.WAITING_CORES);
    boolean showsWaits = summary.showsWaits();
    double[] running = load.running().means();
    double[] waiting = load.waiting().means();
    for (int slot = slots.slotOf(first); slot < slots.size(); slot++) {
      row.setLong(time, slots.startOf(slot));
      row.setDouble(runningCores, running[slot]);
      row.setDoubleOrNull(waitingCores, showsWaits ? waiting[slot] : Double.NaN);
      writerOf(periods.holding(slots.startOf(slot) * SeriesGrid.SECOND)).write(row);
    }
  }

  private Path pathOf(long period) {
    int earlier = period == periods.start() ? 0 : 1 + Arrays.binarySearch(periods.cuts(), period);
    return spans.tables().fileOf(table.name(), FIRST_FILE + earlier);
  }

  private TableWriter writerOf(long period) throws IOException {
    TableWriter writer = writers.get(period);
    if (writer == null) {
      writer = new TableWriter(spans.tables().conf(), pathOf(period), table);
      writer.addToFooter(Periods.table(table, period).footer());
      writers.put(period, writer);
    }
    return writer;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writers.values().toArray(Closeable[]::new));
  }
}
