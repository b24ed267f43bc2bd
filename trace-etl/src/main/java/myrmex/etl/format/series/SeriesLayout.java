package myrmex.etl.format.series;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.TypedTime;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.series.SeriesOptions.Comma;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Table;
import myrmex.etl.text.LineParser;

/**
 * How the lines of one series CSV are laid out.
 *
 * @param headerLine its number; the lines above it are a title
 * @param header its cells, in lower case
 * @param roles for each cell: series, time, a label, a metric's name, or one of the constants
 * @param chosenComma what the user says that a comma in a number means
 * @param witness the number in the first rows that best shows what its marks mean
 */
public record SeriesLayout(
    char separator,
    long headerLine,
    List<String> header,
    List<String> roles,
    TypedTime.Style times,
    ZoneId zone,
    Comma chosenComma,
    String witness)
    implements FormatReader.Layout {
  public static final String TABLE = "samples";
  public static final String NAME = "series";
  static final String TIME = "time";
  public static final String TIME_US = "time_us";
  public static final String LINE = "source_line";

  /** A column that says, row by row, which metric the values are of. */
  public static final String METRIC = "metric_name";

  static final String IGNORED = "\n";
  static final String UNNAMED = "";

  /** The columns of the raw table that hold no values. */
  public static final List<String> FIXED_COLUMNS =
      List.of(NAME, TIME_US, "group", "user", "rack", METRIC, LINE);

  static boolean isMetric(String role) {
    return !role.equals(TIME)
        && !role.equals(IGNORED)
        && !role.equals(UNNAMED)
        && !FIXED_COLUMNS.contains(role);
  }

  Table rawTable() {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.required(NAME, Column.Kind.TEXT));
    columns.add(Column.required(TIME_US, Column.Kind.LONG));
    SeriesGrid.LABELS.forEach(label -> columns.add(Column.optional(label, Column.Kind.TEXT)));
    if (roles.contains(METRIC)) {
      columns.add(Column.required(METRIC, Column.Kind.TEXT));
    }
    roles.stream()
        .filter(SeriesLayout::isMetric)
        .forEach(metric -> columns.add(Column.optional(metric, Column.Kind.DOUBLE)));
    columns.add(Column.required(LINE, Column.Kind.LONG));
    return new Table(TABLE, columns);
  }

  SeriesLayout with(List<String> newRoles, TypedTime.Style newTimes, String shown) {
    return new SeriesLayout(
        separator, headerLine, header, newRoles, newTimes, zone, chosenComma, shown);
  }

  @Override
  public LineParser parser() {
    return new SeriesParser(this);
  }
}
