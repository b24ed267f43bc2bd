package myrmex.etl.synthetic;

import java.io.IOException;
import java.util.List;

/**
 * A trace that is a pure function of its size and seed. It is made in blocks of bounded size that
 * know nothing of each other, so any task can make any block.
 */
public interface SyntheticTrace {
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
