package myrmex.etl.synthetic;

import java.io.IOException;
import java.util.List;
import myrmex.etl.ingest.TraceFormat;

/**
 * A trace that is a pure function of its size and seed. It is made in blocks of bounded size that
 * know nothing of each other, so any task can make any block.
 */
public sealed interface SyntheticTrace permits GoogleTrace, PbsLog, SwfLog, Telemetry {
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

  /** The most rows that a trace of this format can have. */
  static long mostRows(TraceFormat format) {
    return switch (format) {
      case GOOGLE_2011, GOOGLE_2019 -> 10_000_000_000L;
      case PBS, SWF -> 10_000_000;
      case SERIES -> 1_000_000_000;
    };
  }

  /** The trace with exactly this many usage rows, job runs or samples, from 1 up. */
  static SyntheticTrace of(TraceFormat format, long rows, long seed) {
    if (rows < 1 || rows > mostRows(format)) {
      throw new IllegalArgumentException(
          "rows is " + rows + "; it must be from 1 to " + mostRows(format));
    }
    return switch (format) {
      case GOOGLE_2011, GOOGLE_2019 -> new GoogleTrace(format, rows, seed);
      case PBS -> new PbsLog(rows, seed);
      case SWF -> new SwfLog(rows, seed);
      case SERIES -> new Telemetry(rows, seed);
    };
  }

  /**
   * One file: the raw table that it holds, its path below the trace's folder, and its first lines.
   */
  record File(String table, String path, List<String> header) {}

  /** The files, which are gzipped if their names say so. One that gets no line is not written. */
  List<File> files();

  int blocks();

  /** Makes the lines of one block, numbered from 0. */
  void write(int block, Sink sink) throws IOException, InterruptedException;
}
