package myrmex.etl.format.slurm;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.etl.format.slurm.sacct.SacctCommand;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.synthetic.SyntheticTrace;

/**
 * Daily dumps of an invented cluster, with the columns of {@link SacctCommand}. A block is a week.
 */
record SlurmGenerator(long rows, long seed) implements SyntheticTrace {
  static final long MOST_ROWS = 100_000_000;

  /** For each unit of the cluster's size. */
  static final int ROWS_PER_WEEK = 7000;

  private static final int LARGEST_SIZE = 20;

  /** The cluster grows with the log, so that a small one still has two busy weeks. */
  private int size() {
    return (int) Math.max(1, Math.min(LARGEST_SIZE, rows / (2 * ROWS_PER_WEEK)));
  }

  @Override
  public List<File> files() {
    List<String> header = List.of(SacctCommand.COLUMNS.replace(',', '|'));
    return IntStream.range(0, 7 * blocks())
        .mapToObj(day -> new File(SacctRecord.TABLE.name(), MachineRoom.dateOf(day), header))
        .toList();
  }

  @Override
  public int blocks() {
    return (int) ((rows - 1) / ((long) size() * ROWS_PER_WEEK) + 1);
  }

  @Override
  public void write(int block, Sink sink) throws IOException, InterruptedException {
    int full = size() * ROWS_PER_WEEK;
    new SyntheticWeek(seed, block, size(), sink)
        .write((int) Math.min(full, rows - (long) block * full));
  }
}
