package myrmex.etl.synthetic;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import myrmex.etl.ingest.TraceFormat;

/** The extent of a synthetic Google trace: its blocks, its span of time, and its shards. */
final class GoogleTrace implements SyntheticTrace {
  static final long SECOND = 1_000_000;
  static final long WINDOW = 300 * SECOND;
  static final long START = 600 * SECOND;

  private static final int ROWS_PER_BLOCK = 20_000;
  private static final long ROWS_PER_SHARD = 500_000;
  private static final int MOST_SHARDS = 500;

  // Two days show a daily cycle twice. A small trace is shorter, to keep a few dozen curves.
  private static final int MOST_WINDOWS = 576;
  private static final int FEWEST_WINDOWS = 48;
  private static final int FEWEST_CURVES = 50;

  /** The tables whose shards are slices of time, in the order of {@link #files()}. */
  enum Sharded {
    JOBS("job_events", "collection_events"),
    TASKS("task_events", "instance_events"),
    USAGE("task_usage", "instance_usage");

    private final String name2011;
    private final String name2019;

    Sharded(String name2011, String name2019) {
      this.name2011 = name2011;
      this.name2019 = name2019;
    }
  }

  private final boolean of2019;
  private final long rows;
  private final long seed;
  private final int windows;
  private final int shards;

  GoogleTrace(TraceFormat format, long rows, long seed) {
    this.of2019 = format == TraceFormat.GOOGLE_2019;
    this.rows = rows;
    this.seed = seed;
    this.windows = (int) Math.max(FEWEST_WINDOWS, Math.min(MOST_WINDOWS, rows / FEWEST_CURVES));
    this.shards = (int) Math.min(MOST_SHARDS, 1 + (rows - 1) / ROWS_PER_SHARD);
  }

  @Override
  public List<File> files() {
    List<File> files = new ArrayList<>();
    for (Sharded table : Sharded.values()) {
      for (int shard = 0; shard < shards; shard++) {
        files.add(file(of2019 ? table.name2019 : table.name2011, shard, shards));
      }
    }
    files.add(file("machine_events", 0, 1));
    return files;
  }

  private File file(String table, int shard, int count) {
    String path =
        of2019
            ? String.format(Locale.ROOT, "%s-%012d.json.gz", table, shard)
            : String.format(Locale.ROOT, "%s/part-%05d-of-%05d.csv.gz", table, shard, count);
    return new File(table, path, List.of());
  }

  @SuppressWarnings("EnumOrdinal") // files() lists the tables in this order.
  int fileOf(Sharded table, long time) {
    long window = Math.max(0, Math.min(windows - 1, (time - START) / WINDOW));
    return table.ordinal() * shards + (int) (window * shards / windows);
  }

  int machineFile() {
    return Sharded.values().length * shards;
  }

  int windows() {
    return windows;
  }

  long end() {
    return START + windows * WINDOW;
  }

  @Override
  public int blocks() {
    return Math.toIntExact(1 + (rows - 1) / ROWS_PER_BLOCK);
  }

  @Override
  public void write(int block, Sink sink) throws IOException, InterruptedException {
    int budget = (int) Math.min(ROWS_PER_BLOCK, rows - (long) block * ROWS_PER_BLOCK);
    GoogleLines lines = of2019 ? new Google2019Lines(this, sink) : new Google2011Lines(this, sink);
    new Workload(this, block, budget, Seeds.of(seed, block), lines).write();
  }
}
