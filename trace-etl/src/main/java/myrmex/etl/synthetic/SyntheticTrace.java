package myrmex.etl.synthetic;

import java.io.IOException;
import java.util.List;
import myrmex.etl.TraceFormat;

/**
 * A trace that is a pure function of its size and seed. It is made in blocks of bounded size that
 * know nothing of each other, so any task can make any block.
 */
public sealed interface SyntheticTrace permits Google2011Trace {
  /** Takes the lines of a block, in no order of time. */
  @FunctionalInterface
  interface Sink {
    /**
     * Takes one line, without its ending. A file is its lines in order of time, then of block, then
     * of arrival here.
     *
     * @param file an index into {@link SyntheticTrace#files()}
     */
    void accept(int file, long time, String line) throws IOException, InterruptedException;
  }

  /** The trace with exactly this many rows, at least 1, in its largest table. */
  static SyntheticTrace of(TraceFormat format, long rows, long seed) {
    if (rows < 1) {
      throw new IllegalArgumentException("rows is " + rows + "; it must be at least 1");
    }
    return switch (format) {
      case GOOGLE_2011 -> new Google2011Trace(rows, seed);
    };
  }

  /** One file: the table that it holds, and its path below the trace's folder. */
  record File(String table, String path) {}

  /** The files, each of them gzipped text. */
  List<File> files();

  int blocks();

  /** Makes the lines of one block, numbered from 0. */
  void write(int block, Sink sink) throws IOException, InterruptedException;
}
