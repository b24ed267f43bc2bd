package myrmex.etl.format.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.TypedTime;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** The first rows of a series CSV, and what they show of its times, numbers and units. */
final class FirstRows {
  private static final int MOST_ROWS = 1000;

  /** Of a file with thousands of columns, fewer rows are kept. */
  private static final int MOST_CELLS = 300_000;

  private static final Pattern SAYS_MILLISECONDS = Pattern.compile(".*ms[\\])]?");

  /** The years 2001 to 2096, in seconds and in milliseconds. */
  private static final Pattern RECENT_SECONDS = Pattern.compile("[1-3][0-9]{9}(\\.0*)?");

  private static final Pattern RECENT_MILLISECONDS = Pattern.compile("[1-3][0-9]{12}(\\.0*)?");

  private final InputFile file;
  private final SeriesHeader header;
  private final List<List<String>> rows = new ArrayList<>();
  private TypedTime.Style times;
  private Optional<BadInputException> openOrder = Optional.empty();

  /** Reads them, and reads on until a date shows its order. */
  FirstRows(Configuration conf, InputFile file, SeriesHeader header, TypedTime.Style given)
      throws IOException {
    this.file = file;
    this.header = header;
    this.times = given;
    CsvFields fields = SeriesParser.fieldsFor(header.separator());
    int time = header.timeField();
    int most = Math.min(MOST_ROWS, MOST_CELLS / header.cells().size());
    try (Lines lines = new Lines(conf, file, SeriesParser.LONGEST_LINE)) {
      while ((rows.size() < most || (openOrder.isPresent() && times == TypedTime.Style.AUTO))
          && lines.next()) {
        List<String> cells = fields.cells(lines.line().getBytes(), lines.line().getLength());
        if (lines.number() <= header.line() || cells.size() <= time) {
          continue;
        }
        boolean isHeader = cells.get(time).equalsIgnoreCase(header.cells().get(time));
        if (rows.size() < most && !isHeader && !SeriesParser.holdsNoData(cells)) {
          rows.add(cells);
        }
        if (times == TypedTime.Style.AUTO && TypedTime.needsOrder(cells.get(time))) {
          times = TypedTime.orderShownBy(cells.get(time));
          openOrder = openOrder.or(() -> Optional.of(noOrder(lines.number(), cells.get(time))));
        }
      }
    }
  }

  /** The cells of a column that are not missing. */
  List<String> valuesOf(int field) {
    return rows.stream()
        .filter(cells -> field < cells.size())
        .map(cells -> cells.get(field))
        .filter(cell -> !SeriesParser.isMissing(cell))
        .toList();
  }

  boolean holdsNumbers(int field) {
    return valuesOf(field).stream().anyMatch(cell -> Quantity.of(cell).isNumber());
  }

  boolean holdsText(int field) {
    return !valuesOf(field).isEmpty() && !holdsNumbers(field);
  }

  /**
   * How the times are written.
   *
   * @param fromGrafana whether the layout is one of Grafana's, whose epochs are milliseconds
   * @throws BadInputException if that is open
   */
  TypedTime.Style times(boolean fromGrafana) {
    if (times != TypedTime.Style.AUTO) {
      return times;
    }
    if (openOrder.isPresent()) {
      throw openOrder.get();
    }
    List<String> cells = valuesOf(header.timeField());
    boolean saysMilliseconds =
        !header.own() && SAYS_MILLISECONDS.matcher(header.name(header.timeField())).matches();
    if ((fromGrafana || saysMilliseconds) && mostMatch(cells, RECENT_MILLISECONDS)) {
      return TypedTime.Style.EPOCH_MS;
    }
    // Bitbrains says milliseconds, and writes seconds.
    if (saysMilliseconds
        && !mostMatch(cells, RECENT_SECONDS)
        && cells.stream().anyMatch(CellNumbers::looksLikeOne)) {
      throw new BadInputException(
          "%s: times such as %s may be milliseconds, or seconds. Give --time-format epoch-ms or epoch-s."
              .formatted(file.name(), cells.get(0)));
    }
    boolean days = TypedTime.maybeSpreadsheetDays(cells);
    if (days || TypedTime.maybeDigitsOfDates(cells)) {
      throw new BadInputException(
          "%s: times such as %s may be dates, or seconds. Give --time-format %s or epoch-s."
              .formatted(file.name(), cells.get(0), days ? "spreadsheet" : "year-first"));
    }
    return times;
  }

  private static boolean mostMatch(List<String> cells, Pattern pattern) {
    return 2 * cells.stream().filter(pattern.asMatchPredicate()).count() > cells.size();
  }

  private BadInputException noOrder(long line, String date) {
    return BadInputException.at(
        file.name(),
        line,
        "no date shows whether the day in %s comes first. Give --time-format day-first, month-first or year-first."
            .formatted(BadInputException.quote(date)));
  }

  /** The number that best shows what its marks mean, or an empty text. */
  String witness(Columns columns) {
    return IntStream.range(0, columns.roles().size())
        .filter(columns::holdsValues)
        .boxed()
        .flatMap(field -> valuesOf(field).stream())
        .map(Quantity::of)
        .filter(Quantity::isNumber)
        .map(Quantity::number)
        .max(Comparator.comparingInt(CellNumbers::evidenceIn))
        .orElse("");
  }

  /** The unit of each metric that shows one. */
  Map<String, String> units(Columns columns) {
    Map<String, List<Quantity>> values = new HashMap<>();
    for (List<String> cells : rows) {
      for (int field = 0; field < Math.min(cells.size(), columns.roles().size()); field++) {
        if (columns.holdsValues(field)) {
          values
              .computeIfAbsent(columns.metricOf(field, cells), unused -> new ArrayList<>())
              .add(columns.quantityOf(field, cells));
        }
      }
    }
    Map<String, String> units = new TreeMap<>();
    values.forEach((metric, own) -> CellValues.unitOf(own).ifPresent(u -> units.put(metric, u)));
    return units;
  }
}
