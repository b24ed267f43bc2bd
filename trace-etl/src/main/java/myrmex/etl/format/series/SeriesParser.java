package myrmex.etl.format.series;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TypedTime;
import myrmex.core.UserText;
import myrmex.etl.format.series.resample.MetricUnits;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.LocalClock;
import org.jspecify.annotations.Nullable;

/** Parses the lines of one series CSV. */
final class SeriesParser implements LineParser {
  static final int LONGEST_LINE = 1 << 20;

  /** As many as a spreadsheet has. */
  static final int MOST_FIELDS = 16_384;

  /** How data frames, R, databases and spreadsheets write a missing value. */
  private static final Set<String> MISSING =
      Set.of("", "-", "nan", "na", "n/a", "#n/a", "null", "none");

  /** Grafana's, where one of the series that it joined has no value. */
  private static final String UNDEFINED = "undefined";

  private final SeriesLayout layout;
  private final Table table;
  private final int[] columns;

  /** The header's cells, without the empty ones at its end. */
  private final int named;

  private final CsvFields fields;
  private final CellValues values;

  /** The fields of values, and what the current line has in each. */
  private final int[] valueFields;

  private final double[] numbers;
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
    this.valueFields =
        IntStream.range(0, columns.length).filter(layout.columns()::holdsValues).toArray();
    this.numbers = new double[columns.length];
    this.fields = fieldsFor(layout.separator());
    int count = columns.length;
    while (layout.roles().get(count - 1).equals(SeriesLayout.UNNAMED)) {
      count--;
    }
    this.named = count;
    this.values =
        new CellValues(
            new CellNumbers(layout.chosenComma(), layout.witness(), layout.separator() == ';'),
            layout.units());
    this.clock =
        layout.zone().normalized().equals(ZoneOffset.UTC) ? null : new LocalClock(layout.zone());
    this.metricColumn = table.columnNames().indexOf(SampleTable.METRIC);
    this.row = new Row(table);
    // Columns that name the series write over it.
    row.setText(SampleTable.NAME_AT, layout.columns().fromFileName());
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Map<String, String> footer() {
    Map<String, String> footer = new HashMap<>(MetricUnits.footer(values.units()));
    if (!layout.columns().fromFileName().isEmpty()) {
      footer.put(DatasetManifest.NAMED_KEY, layout.columns().fromFileName());
    }
    return footer;
  }

  /** Reads one cell beyond the limit, which shows that a line is over it. */
  static CsvFields fieldsFor(char separator) {
    return new CsvFields(MOST_FIELDS + 1, separator);
  }

  static boolean isMissing(String cell) {
    return cell.length() <= 4
        ? MISSING.contains(cell.toLowerCase(Locale.ROOT))
        : cell.equals(UNDEFINED);
  }

  /** An empty row, or a comment. */
  static boolean holdsNoData(List<String> cells) {
    return (cells.get(0).isEmpty() || cells.get(0).startsWith("#"))
        && cells.stream().skip(1).allMatch(String::isEmpty);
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
    if (holdsNoData(cells)) {
      return cells.get(0).isEmpty() ? Skipped.BLANK : Skipped.COMMENT;
    }
    try {
      fillRow(cells);
      return layout.columns().hosts().isEmpty() ? new Parsed(row) : rowsOfHosts();
    } catch (BadLineException e) {
      return isHeader(cells) ? Skipped.HEADER : e.verdict();
    } catch (BadInputException e) {
      throw new BadInputException("line " + lineNumber + ": " + e.getMessage(), e);
    }
  }

  /** Joining files repeats their header. */
  private boolean isHeader(List<String> cells) {
    List<String> names = cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
    if (names.equals(layout.header()) || CloudWatchHeader.isRepeatedIn(layout.header(), names)) {
      return true;
    }
    if (Stream.of(SeriesLayout.TIME, SampleTable.NAME)
        .filter(layout.roles()::contains)
        .allMatch(role -> names.contains(layout.header().get(layout.roles().indexOf(role))))) {
      throw new BadInputException(
          "line "
              + lineNumber
              + " is a second header, with other columns than the first. Split the file there.");
    }
    return false;
  }

  private void fillRow(List<String> cells) throws BadLineException {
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
      store(i, cells);
    }
    shiftToUtc();
    row.setLong(table.columns().size() - 1, lineNumber);
  }

  /** A row for each host that has a value. */
  private Verdict rowsOfHosts() {
    int[] given =
        Arrays.stream(valueFields).filter(field -> !Double.isNaN(numbers[field])).toArray();
    return given.length == 0
        ? Skipped.BLANK
        : new ParsedRows(() -> Arrays.stream(given).mapToObj(this::rowOfHost).iterator());
  }

  private Row rowOfHost(int field) {
    Objects.requireNonNull(layout.columns().hosts().get(field)).storeIn(row);
    row.setDouble(SampleTable.VALUE_AT, numbers[field]);
    return row;
  }

  private void store(int field, List<String> cells) throws BadLineException {
    String cell = cells.get(field);
    int column = columns[field];
    String name = layout.header().get(field);
    boolean isHost = layout.roles().get(field).equals(SeriesLayout.HOST);
    if (column < 0 && !isHost) {
      if (layout.roles().get(field).equals(SeriesLayout.UNNAMED) && !cell.isEmpty()) {
        throw new BadLineException(
            "field " + (field + 1) + " has a value, but no name in the header");
      }
      return;
    }
    if (!isHost && cell.isEmpty() && table.columns().get(column).required()) {
      throw new BadLineException(name + " is empty; it must have a value");
    }
    try {
      if (isHost) {
        numbers[field] = valueOf(field, cells);
        return;
      }
      switch (table.columns().get(column).kind()) {
        case LONG -> row.setLong(column, micros(cell));
        case DOUBLE -> row.setDoubleOrNull(column, valueOf(field, cells));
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

  private double valueOf(int field, List<String> cells) {
    return isMissing(cells.get(field))
        ? Double.NaN
        : values.parse(
            layout.columns().metricOf(field, cells), layout.columns().quantityOf(field, cells));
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
      String series = "";
      if (layout.columns().hosts().isEmpty()) {
        String metric = metricColumn < 0 ? "" : row.getString(metricColumn);
        series = row.getString(SampleTable.NAME_AT) + "\n" + metric;
      }
      row.setLong(SampleTable.TIME_AT, clock.instant(series, lastMicros));
    }
  }

  /** Spelt as in a header. */
  private static String metricName(String name, String cell) throws BadLineException {
    String metric = SeriesLayout.spelt(text(name, cell));
    if (SampleTable.isReserved(metric)) {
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
