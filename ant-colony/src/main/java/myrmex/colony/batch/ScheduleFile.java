package myrmex.colony.batch;

import static myrmex.core.BadInputException.quote;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.TextTable;
import myrmex.core.UnknownColumns;

/**
 * A schedule that was made elsewhere, as a CSV of {@code task}, {@code machine} and optionally
 * {@code start}. It has each task once, but has not been checked any further.
 *
 * @param start empty if the file has no such column
 * @param line on which each task stands
 */
public record ScheduleFile(int[] machineOf, double[] start, double[] line) {
  private static final String TASK = "task";
  private static final String MACHINE = "machine";
  private static final String START = "start";

  /** Columns that must not pass for no starts at all. */
  private static final String LIKE_START = "(start|begin).*";

  /** Starts with fewer decimals are taken as exact. */
  private static final int FEWEST_ROUNDED_DECIMALS = 2;

  /** A spreadsheet saves about ten digits of a number that it shows. */
  private static final double SPREADSHEET_ROUNDING = 1e-9;

  public static ScheduleFile read(InputStream in, String file, Batch batch) throws IOException {
    int tasks = batch.problem().tasks();
    Names taskNames = new Names(TASK, tasks, batch::taskName);
    Names machineNames = new Names(MACHINE, batch.problem().machines(), batch::machineName);
    try (TextTable table = TextTable.open(in, file, List.of(TASK, MACHINE))) {
      boolean timed = table.columns().contains(START);
      requireNoLostStart(table, timed);
      table.allowHashIn(TASK);
      ScheduleFile read =
          new ScheduleFile(new int[tasks], new double[timed ? tasks : 0], new double[tasks]);
      for (TextTable.Row row; (row = table.next()) != null; ) {
        int task = taskNames.numberIn(row);
        if (read.line[task] != 0) {
          throw row.fault(
              "task %s is on line %d too; give each task one row."
                  .formatted(taskNames.quoted(task), (long) read.line[task]));
        }
        read.line[task] = (double) row.line();
        read.machineOf[task] = machineNames.numberIn(row);
        if (timed) {
          read.start[task] = row.notNegative(START) + 0.0;
        }
      }
      int[] missing = IntStream.range(0, tasks).filter(task -> read.line[task] == 0).toArray();
      if (missing.length > 0) {
        throw new BadInputException(
            "%s has no row for task %s%s; give each task one."
                .formatted(
                    file,
                    taskNames.quoted(missing[0]),
                    missing.length == 1 ? "" : ", nor for " + (missing.length - 1) + " more"));
      }
      return read;
    }
  }

  private static void requireNoLostStart(TextTable table, boolean timed) {
    for (String column : UnknownColumns.of(table, List.of(TASK, MACHINE, START))) {
      if (!timed && column.matches(LIKE_START)) {
        throw table.headerFault(
            "the column %s would be ignored. Name it start if it holds the start times."
                .formatted(quote(column)));
      }
    }
  }

  public boolean hasStarts() {
    return start.length > 0;
  }

  /** By how much rounding may have moved two starts against each other. */
  public double tolerance() {
    int decimals =
        Arrays.stream(start)
            .mapToInt(time -> BigDecimal.valueOf(time).stripTrailingZeros().scale())
            .max()
            .orElse(0);
    double latest = Arrays.stream(start).max().orElse(0);
    if (decimals <= 0) {
      return 0;
    }
    double lastPlace = BigDecimal.ONE.movePointLeft(decimals).doubleValue();
    return Math.max(
        decimals < FEWEST_ROUNDED_DECIMALS ? 0 : lastPlace, SPREADSHEET_ROUNDING * latest);
  }

  /** The tasks or the machines, by the names that {@code assignment.csv} gives them. */
  private static final class Names {
    private final String column;
    private final int count;
    private final IntFunction<Object> name;
    private final Object2IntOpenHashMap<String> numbers;

    Names(String column, int count, IntFunction<Object> name) {
      this.column = column;
      this.count = count;
      this.name = name;
      numbers = new Object2IntOpenHashMap<>(count);
      numbers.defaultReturnValue(-1);
      for (int number = 0; number < count; number++) {
        numbers.put(name.apply(number).toString(), number);
      }
    }

    String quoted(int number) {
      return quote(name.apply(number).toString());
    }

    int numberIn(TextTable.Row row) {
      String text = row.text(column).orElseThrow(() -> row.fault(column + " is empty."));
      String bare = CsvOutput.unmarked(text);
      int number = numbers.getInt(bare);
      if (number < 0) {
        number = otherSpellings(bare).mapToInt(numbers::getInt).max().orElseThrow();
      }
      if (number < 0) {
        throw row.fault(
            "there is no %s %s; they run from %s to %s."
                .formatted(column, quote(text), quoted(0), quoted(count - 1)));
      }
      return number;
    }

    /** A number may have been saved as 3.0 for 3, and an accent as a character of its own. */
    private Stream<String> otherSpellings(String text) {
      return name.apply(0) instanceof Number
          ? Stream.of(text.replaceFirst("[.,]0{1,2}$", ""))
          : Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
              .map(form -> Normalizer.normalize(text, form));
    }
  }
}
