package myrmex.etl.format.series;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TypedTime;
import myrmex.core.UserText;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.LocalClock;
import org.jspecify.annotations.Nullable;

/** Parses the lines of one series CSV. */
final class SeriesParser implements LineParser {
  static final int LONGEST_LINE = 1 << 16;

  /** How data frames, R, databases and spreadsheets write a missing value. */
  private static final Set<String> MISSING =
      Set.of("", "-", "nan", "na", "n/a", "#n/a", "null", "none");

  private static final int NAME = 0;
  private static final int TIME = 1;

  private final SeriesLayout layout;
  private final Table table;
  private final int[] columns;

  /** The header's cells, without the empty ones at its end. */
  private final int named;

  private final CsvFields fields;
  private final CellNumbers numbers;
  private final @Nullable LocalClock clock;
  private final int metricColumn;
  private final Row row;
  private long lineNumber;
  private String lastTime = "";
  private long lastMicros;
  private boolean lastIsLocal;

  SeriesParser(SeriesLayout layout) {
    this.layout = layout;
    this.table = layout.rawTable();
    this.columns =
        layout.roles().stream()
            .mapToInt(
                role ->
                    table
                        .columnNames()
                        .indexOf(role.equals(SeriesLayout.TIME) ? SampleTable.TIME_US : role))
            .toArray();
    this.fields = fieldsFor(layout.separator());
    int count = columns.length;
    while (layout.roles().get(count - 1).equals(SeriesLayout.UNNAMED)) {
      count--;
    }
    this.named = count;
    this.numbers =
        new CellNumbers(layout.chosenComma(), layout.witness(), layout.separator() == ';');
    this.clock =
        layout.zone().normalized().equals(ZoneOffset.UTC) ? null : new LocalClock(layout.zone());
    this.metricColumn = table.columnNames().indexOf(SampleTable.METRIC);
    this.row = new Row(table);
  }

  @Override
  public Table table() {
    return table;
  }

  /** Reads one cell beyond the limit, which shows that a line is over it. */
  static CsvFields fieldsFor(char separator) {
    return new CsvFields(SampleTable.MOST_COLUMNS + 1, separator);
  }

  static boolean isMissing(String cell) {
    return cell.length() <= 4 && MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  @Override
  public Verdict parse(byte[] line, int length) {
    if (++lineNumber <= layout.headerLine()) {
      return Skipped.HEADER;
    }
    if (length > LONGEST_LINE) {
      return Rejected.longerThan(LONGEST_LINE);
    }
    List<String> cells = fields.cells(line, length);
    if (cells.stream().skip(1).allMatch(String::isEmpty)
        && (cells.get(0).isEmpty() || cells.get(0).startsWith("#"))) {
      return cells.get(0).isEmpty() ? Skipped.BLANK : Skipped.COMMENT;
    }
    try {
      return new Parsed(rowOf(cells));
    } catch (BadLineException e) {
      return isHeader(cells) ? Skipped.HEADER : e.verdict();
    } catch (BadInputException e) {
      throw new BadInputException("line " + lineNumber + ": " + e.getMessage(), e);
    }
  }

  /** Joining files repeats their header. */
  private boolean isHeader(List<String> cells) {
    List<String> names = cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
    if (names.equals(layout.header())) {
      return true;
    }
    if (Stream.of(SeriesLayout.TIME, SampleTable.NAME)
        .allMatch(role -> names.contains(layout.header().get(layout.roles().indexOf(role))))) {
      throw new BadInputException(
          "line "
              + lineNumber
              + " is a second header, with other columns than the first. Split the file there.");
    }
    return false;
  }

  private Row rowOf(List<String> cells) throws BadLineException {
    int last = cells.size();
    while (last > 0 && cells.get(last - 1).isEmpty()) {
      last--;
    }

    if (cells.size() < named && cells.stream().anyMatch(cell -> cell.indexOf('"') >= 0)) {
      throw new BadLineException(
          "a quote is not closed on its line, and a cell may hold no line break");
    }
    if (cells.size() < named || last > named) {
      throw new BadLineException(
          "the line has %d fields under a header of %d"
                  .formatted(cells.size() < named ? cells.size() : last, named)
              + (last > named
                  ? "; write decimals with a point, and quote text that holds the separator"
                  : ""));
    }
    for (int i = 0; i < named; i++) {
      store(i, cells.get(i));
    }
    shiftToUtc();
    row.setLong(table.columns().size() - 1, lineNumber);
    return row;
  }

  private void store(int field, String cell) throws BadLineException {
    int column = columns[field];
    String name = layout.header().get(field);
    if (column < 0) {
      if (layout.roles().get(field).equals(SeriesLayout.UNNAMED) && !cell.isEmpty()) {
        throw new BadLineException(
            "field " + (field + 1) + " has a value, but no name in the header");
      }
      return;
    }
    if (cell.isEmpty() && table.columns().get(column).required()) {
      throw new BadLineException(name + " is empty; it must have a value");
    }
    try {
      switch (table.columns().get(column).kind()) {
        case LONG -> row.setLong(column, micros(cell));
        case DOUBLE ->
            row.setDoubleOrNull(column, isMissing(cell) ? Double.NaN : numbers.parse(cell));
        default ->
            row.setText(column, column == metricColumn ? metricName(name, cell) : text(name, cell));
      }
    } catch (DateTimeException | NumberFormatException e) {
      String why = String.valueOf(e.getMessage());
      throw new BadLineException(
          name
              + " is "
              + BadInputException.quote(cell)
              + ", "
              + why.substring(0, why.length() - 1));
    }
  }

  /** Telemetry has many rows for each time. */
  private long micros(String cell) {
    if (!cell.equals(lastTime)) {
      lastMicros = TypedTime.micros(cell, layout.times());
      lastIsLocal = clock != null && TypedTime.isLocal(cell, layout.times());
      lastTime = cell;
    }
    return lastMicros;
  }

  /** Local times are read last, since the row's series decides between two passes of an hour. */
  private void shiftToUtc() throws BadLineException {
    if (clock != null && lastIsLocal) {
      String metric = metricColumn < 0 ? "" : row.getString(metricColumn);
      row.setLong(TIME, clock.instant(row.getString(NAME) + "\n" + metric, lastMicros));
    }
  }

  /** Spelt as in a header. */
  private static String metricName(String name, String cell) throws BadLineException {
    String metric = text(name, cell).toLowerCase(Locale.ROOT).replace(' ', '_');
    if (!SeriesLayout.isMetric(metric) || SeriesHeader.RESERVED.contains(metric)) {
      throw new BadInputException(
          "the name %s is Myrmex's own. Rename that metric.".formatted(cell));
    }
    return metric;
  }

  private static String text(String name, String cell) throws BadLineException {
    if (cell.length() > SortKey.LONGEST_NAME) {
      throw BadLineException.of(name, cell, "at most " + SortKey.LONGEST_NAME + " characters");
    }
    if (cell.chars().anyMatch(c -> c < ' ')) {
      throw new BadLineException(name + " holds a control character, such as a tab");
    }
    if (UserText.isGarbled(cell)) {
      throw new BadLineException(name + " is not UTF-8 text; save the file as CSV UTF-8");
    }
    return cell;
  }
}
