package myrmex.etl.format.series;

import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.TypedTime;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/**
 * The header of a series CSV.
 *
 * @param roles for each cell, the one that its name or the user gives it
 * @param own whether it has Myrmex's own columns, {@code time} and {@code series} or {@code node}
 */
record SeriesHeader(
    char separator, long line, List<String> cells, List<String> roles, boolean own) {
  static final List<Character> SEPARATORS = List.of(',', ';', '\t');
  private static final int WITHIN_LINES = 100;
  private static final String NODE = "node";

  /** What exports call the time. A date comes last, since the times may be in another column. */
  private static final List<Pattern> TIMES =
      Stream.of(
              "time",
              "[_@]?(time_?stamp|date_?time|time|ts|epoch)(_?[\\[(]?(m?s|utc)[\\])]?)?",
              "date")
          .map(Pattern::compile)
          .toList();

  private static final Pattern TIME_OF_DAY = Pattern.compile("[0-9]{1,2}:[0-9]{2}.*");

  /**
   * The first line that has a time and a name, whichever separator it takes. Failing that, the last
   * line that names a time before a row has one, or the file ends.
   */
  static Optional<SeriesHeader> find(Configuration conf, InputFile file, ReadOptions options)
      throws IOException {
    List<CsvFields> splitters = new ArrayList<>();
    for (char separator : SEPARATORS) {
      splitters.add(SeriesParser.fieldsFor(separator));
    }
    SeriesHeader timed = null;
    boolean hasRow = false;
    try (Lines lines = new Lines(conf, file, SeriesParser.LONGEST_LINE)) {
      while (lines.number() < WITHIN_LINES && lines.next() && lines.line().find("\0") < 0) {
        for (int i = 0; i < SEPARATORS.size(); i++) {
          List<String> cells =
              splitters.get(i).cells(lines.line().getBytes(), lines.line().getLength());
          List<String> roles =
              IntStream.range(0, cells.size())
                  .mapToObj(field -> roleOf(cells.get(field), field, options))
                  .toList();
          if (roles.contains(SeriesLayout.TIME) && roles.contains(SampleTable.NAME)) {
            return Optional.of(
                new SeriesHeader(SEPARATORS.get(i), lines.number(), cells, roles, true));
          }
          int time = hasRow || cells.size() < 2 ? -1 : timeAmong(roles);
          if (time >= 0) {
            List<String> withTime = new ArrayList<>(roles);
            withTime.set(time, SeriesLayout.TIME);
            timed = new SeriesHeader(SEPARATORS.get(i), lines.number(), cells, withTime, false);
            break;
          }
          hasRow |= timed != null && timed.separator == SEPARATORS.get(i) && timed.hasTimeIn(cells);
        }
      }
      boolean isLast = timed != null && timed.line == lines.number();
      return hasRow || isLast ? Optional.ofNullable(timed) : Optional.empty();
    }
  }

  private static String roleOf(String written, int field, ReadOptions options) {
    String cell = written.toLowerCase(Locale.ROOT);
    // A data frame writes its row numbers first, under no name.
    if (options.ignored().contains(cell) || (cell.isEmpty() && field == 0)) {
      return SeriesLayout.IGNORED;
    }
    String name = field == 0 ? cell.replaceFirst("^# *", "") : cell;
    String role = options.names().getOrDefault(name, name).replace(' ', '_');
    return role.equals(NODE) ? SampleTable.NAME : role;
  }

  private static int timeAmong(List<String> roles) {
    for (Pattern name : TIMES) {
      for (int field = 0; field < roles.size(); field++) {
        if (name.matcher(roles.get(field)).matches()) {
          return field;
        }
      }
    }
    return -1;
  }

  /** Whether a row has a time in this header's column, under any {@code --time-format}. */
  private boolean hasTimeIn(List<String> row) {
    if (row.size() <= Math.max(1, timeField())) {
      return false;
    }
    String cell = row.get(timeField());
    return TIME_OF_DAY.matcher(cell).matches()
        || Stream.of(TypedTime.Style.values()).anyMatch(style -> isTime(cell, style));
  }

  private static boolean isTime(String cell, TypedTime.Style style) {
    try {
      TypedTime.micros(cell, style);
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }

  int timeField() {
    return roles.indexOf(SeriesLayout.TIME);
  }

  /** A cell in lower case, as options name it. */
  String name(int field) {
    return cells.get(field).toLowerCase(Locale.ROOT);
  }
}
