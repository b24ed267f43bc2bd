package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.stream.DoubleStream;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ETC matrix: an optional first line {@code tasks machines [flag]}, then the times task by
 * task, separated by any whitespace. Without that line the shape comes from a given number of
 * machines, or from the rows when each holds one task.
 */
public final class EtcFile {
  /** The heap that scheduling needs for each value of the matrix, and for reading it. */
  private static final int BYTES_PER_VALUE = 32;

  private static final long MOST_VALUES = 1L << 30;

  private final String file;
  private final EtcTokenizer tokens;
  private final long limit;
  private final double[] prices;
  private final DoubleArrayList values = new DoubleArrayList();

  private final Rows all = new Rows();
  private final Rows belowFirst = new Rows();

  EtcFile(Reader text, String file, long limit, double[] prices) {
    this.prices = prices;
    this.file = file;
    this.tokens = new EtcTokenizer(text, file);
    this.limit = limit;
  }

  /**
   * Reads a matrix whose shape the text itself tells.
   *
   * @param file how messages name the input
   */
  public static Problem read(Reader text, String file) throws IOException {
    return read(text, file, 0);
  }

  /** Reads a matrix with this many machines; 0 leaves that to the text. */
  public static Problem read(Reader text, String file, int machines) throws IOException {
    return read(text, file, machines, new double[0]);
  }

  /** Likewise, with what a unit of each machine's time costs. With no prices, each costs 1. */
  public static Problem read(Reader text, String file, int machines, double[] prices)
      throws IOException {
    long limit = Math.min(MOST_VALUES, Runtime.getRuntime().maxMemory() / BYTES_PER_VALUE);
    return new EtcFile(text, file, limit, prices.clone()).read(machines);
  }

  Problem read(int givenMachines) throws IOException {
    if (!readRow()) {
      throw new BadInputException(
          file + " holds no times; it needs one for each task and machine.");
    }
    Header header = possibleHeader();
    while (readRow()) {
      if (header != null && !all.isEven() && header.times() > limit) {
        throw tooLarge("its first line announces " + header);
      }
    }
    if (header == null || !isHeader(header, givenMachines)) {
      return matrix(givenMachines > 0 ? agreeing(givenMachines) : machinesFromRows());
    }
    values.removeElements(0, all.firstLength);
    boolean taskToARow = belowFirst.count == header.tasks();
    if (header.times() != values.size()
        || values.isEmpty()
        || (taskToARow && !belowFirst.isEven())) {
      throw mismatch(header);
    }
    if (!taskToARow
        && belowFirst.isEven()
        && belowFirst.count == header.machines()
        && header.machines() > 1
        && header.tasks() > 1) {
      throw atFirstLine(
          "the header announces %s, but %d rows of %d follow; it is \"tasks machines\", and each row is a task."
              .formatted(header, belowFirst.count, belowFirst.firstLength));
    }
    if (givenMachines > 0 && givenMachines != header.machines()) {
      throw atFirstLine(
          "the header announces %s, but --machines is %d; leave the option out."
              .formatted(header, givenMachines));
    }
    return matrix((int) header.machines());
  }

  private @Nullable Header possibleHeader() {
    return tokens.rowIsWholeNumbers() && (values.size() == 2 || values.size() == 3)
        ? new Header((long) values.getDouble(0), (long) values.getDouble(1))
        : null;
  }

  /** A first row of two or three whole numbers may also be a task, if all rows are that long. */
  private boolean isHeader(Header header, int givenMachines) {
    boolean countFits = header.times() == values.size() - all.firstLength;
    if (!all.isEven()) {
      return countFits || givenMachines == 0 || givenMachines == header.machines();
    }
    if (all.count == 1) {
      return givenMachines == 0;
    }
    boolean rowsFit = header.machines() == all.firstLength;
    if (givenMachines > 0 || (countFits && rowsFit)) {
      return countFits && (givenMachines == header.machines() || givenMachines != all.firstLength);
    }
    if (countFits || (rowsFit && header.tasks() > 1)) {
      throw atFirstLine(
          "this may be a task, or a header for %s above %d rows of %d. Correct the header, or add --machines %d if there is none."
              .formatted(header, all.count - 1, all.firstLength, all.firstLength));
    }
    return false;
  }

  /** Rows of one length that holds no whole number of tasks are more likely tasks than wrapping. */
  private int agreeing(int givenMachines) {
    if (!all.isEven() && (long) all.count * givenMachines == values.size()) {
      throw ragged(all);
    }
    if (all.isEven()
        && all.count > 1
        && all.firstLength % givenMachines != 0
        && givenMachines % all.firstLength != 0) {
      throw atFirstLine(
          "every row has %d times, but --machines is %d; leave the option out, or add a header."
              .formatted(all.firstLength, givenMachines));
    }
    return givenMachines;
  }

  private int machinesFromRows() {
    if (!all.isEven()) {
      throw ragged(all);
    }
    if (all.firstLength == 1 && all.count > 1) {
      throw new BadInputException(
          file
              + " has one time on each line, so its shape is unknown; add --machines N, or a first"
              + " line \"tasks machines\".");
    }
    return all.firstLength;
  }

  /** Blames a ragged row where the file has a task on each line, and otherwise the header. */
  private BadInputException mismatch(Header header) {
    if (belowFirst.count == header.tasks() && !belowFirst.isEven()) {
      return belowFirst.firstLength == header.machines()
          ? ragged(belowFirst)
          : BadInputException.at(
              file,
              belowFirst.firstLine,
              "%d times, where the header announces %d; give every task one time for each machine."
                  .formatted(belowFirst.firstLength, header.machines()));
    }
    if (!belowFirst.isEven()) {
      return ragged(
          belowFirst.firstLength == header.machines() && belowFirst.oddLength != all.firstLength
              ? belowFirst
              : all);
    }
    return atFirstLine(
        "the header announces %s, but %d times follow; correct it or them. If it is a task, add --machines %d."
            .formatted(header, values.size(), all.firstLength));
  }

  private BadInputException atFirstLine(String problem) {
    return BadInputException.at(file, all.firstLine, problem);
  }

  private BadInputException ragged(Rows rows) {
    return BadInputException.at(
        file,
        rows.oddLine,
        "%d times, where line %d has %d; give every task one time for each machine."
            .formatted(rows.oddLength, rows.firstLine, rows.firstLength));
  }

  private BadInputException tooLarge(String size) {
    return new BadInputException(
        String.format(
            Locale.ROOT,
            "%s is too large: %s, and the limit with this heap is %,d times. Raise -Xmx, or describe the machines as a fleet.",
            file,
            size,
            limit));
  }

  private Problem matrix(int machines) {
    if (values.size() % machines != 0) {
      throw !all.isEven() && all.firstLength == machines
          ? ragged(all)
          : new BadInputException(
              "%s holds %d times, which %d machines do not divide; check --machines and the last task."
                  .formatted(file, values.size(), machines));
    }
    values.trim();
    double[] each =
        prices.length > 0 ? prices : DoubleStream.generate(() -> 1).limit(machines).toArray();
    return new MatrixProblem(values.size() / machines, machines, values.elements(), each);
  }

  private boolean readRow() throws IOException {
    if (!tokens.nextRow()) {
      return false;
    }
    int start = values.size();
    while (tokens.hasTime()) {
      if (values.size() > limit) {
        throw tooLarge("it goes on past line " + tokens.line());
      }
      values.add(tokens.nextTime());
    }
    if (all.count > 0) {
      belowFirst.add(tokens.line(), values.size() - start);
    }
    all.add(tokens.line(), values.size() - start);
    return true;
  }

  private record Header(long tasks, long machines) {
    double times() {
      return (double) tasks * machines;
    }

    @Override
    public String toString() {
      return tasks + " tasks on " + machines + " machines";
    }
  }

  /** As much about the lengths of rows as it takes to point at a ragged one. */
  private static final class Rows {
    int count;
    long firstLine;
    int firstLength;
    long oddLine;
    int oddLength;

    void add(long line, int length) {
      if (count++ == 0) {
        firstLine = line;
        firstLength = length;
      } else if (length != firstLength && isEven()) {
        oddLine = line;
        oddLength = length;
      }
    }

    boolean isEven() {
      return oddLine == 0;
    }
  }
}
