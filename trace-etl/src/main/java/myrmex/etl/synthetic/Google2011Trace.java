package myrmex.etl.synthetic;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;

/** The extent of a synthetic 2011 trace: its blocks, its span of time, and its shards. */
final class Google2011Trace implements SyntheticTrace {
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
    JOB_EVENTS,
    TASK_EVENTS,
    TASK_USAGE
  }

  private final long rows;
  private final long seed;
  private final int windows;
  private final int shards;

  Google2011Trace(long rows, long seed) {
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
        files.add(file(table.name().toLowerCase(Locale.ROOT), shard, shards));
      }
    }
    files.add(file("machine_events", 0, 1));
    return files;
  }

  private static File file(String table, int shard, int shards) {
    return new File(
        table, String.format(Locale.ROOT, "%s/part-%05d-of-%05d.csv.gz", table, shard, shards));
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
    // Random's numbers are the same on every JVM, but its near seeds start alike: mix them first.
    Random random = new Random(mix(mix(seed) + block));
    new Workload(this, block, budget, random, new Google2011Lines(this, sink)).write();
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
  }
}
