package myrmex.etl.format.series;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.TypedTime;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions.Comma;
import myrmex.etl.format.series.resample.SampleTable;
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
record SeriesLayout(
    char separator,
    long headerLine,
    List<String> header,
    List<String> roles,
    TypedTime.Style times,
    ZoneId zone,
    Comma chosenComma,
    String witness)
    implements FormatReader.Layout {
  static final String TIME = "time";
  static final String IGNORED = "\n";
  static final String UNNAMED = "";

  static boolean isMetric(String role) {
    return !role.equals(TIME)
        && !role.equals(IGNORED)
        && !role.equals(UNNAMED)
        && !SampleTable.FIXED_COLUMNS.contains(role);
  }

  Table rawTable() {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.required(SampleTable.NAME, Column.Kind.TEXT));
    columns.add(Column.required(SampleTable.TIME_US, Column.Kind.LONG));
    SeriesGrid.LABELS.forEach(label -> columns.add(Column.optional(label, Column.Kind.TEXT)));
    if (roles.contains(SampleTable.METRIC)) {
      columns.add(Column.required(SampleTable.METRIC, Column.Kind.TEXT));
    }
    roles.stream()
        .filter(SeriesLayout::isMetric)
        .forEach(metric -> columns.add(Column.optional(metric, Column.Kind.DOUBLE)));
    columns.add(Column.required(SampleTable.LINE, Column.Kind.LONG));
    return new Table(SampleTable.TABLE, columns);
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
