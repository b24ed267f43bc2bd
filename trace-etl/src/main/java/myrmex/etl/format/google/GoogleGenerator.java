package myrmex.etl.format.google;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.etl.synthetic.Seeds;
import myrmex.etl.synthetic.SyntheticTrace;

/** The extent of a synthetic Google trace: its blocks, its span of time, and its shards. */
public abstract class GoogleGenerator implements SyntheticTrace {
  public static final long MOST_ROWS = 10_000_000_000L;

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
  public enum Sharded {
    JOBS,
    TASKS,
    USAGE
  }

  private final long rows;
  private final long seed;
  private final int windows;
  private final int shards;

  protected GoogleGenerator(long rows, long seed) {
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
        files.add(file(nameOf(table), shard, shards));
      }
    }
    files.add(file("machine_events", 0, 1));
    return files;
  }

  private File file(String table, int shard, int count) {
    return new File(table, pathOf(table, shard, count), List.of());
  }

  protected abstract String nameOf(Sharded table);

  /** Of one of a table's {@code count} shards. */
  protected abstract String pathOf(String table, int shard, int count);

  protected abstract GoogleLines linesInto(Sink sink);

  @SuppressWarnings("EnumOrdinal") // files() lists the tables in this order.
  public int fileOf(Sharded table, long time) {
    long window = Math.max(0, Math.min(windows - 1, (time - START) / WINDOW));
    return table.ordinal() * shards + (int) (window * shards / windows);
  }

  public int machineFile() {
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
    new SyntheticWorkload(this, block, budget, Seeds.of(seed, block), linesInto(sink)).write();
  }
}
