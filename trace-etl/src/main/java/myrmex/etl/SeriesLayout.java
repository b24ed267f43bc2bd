package myrmex.etl;

import java.util.ArrayList;
import java.util.List;
import myrmex.core.TypedTime;

/**
 * How the lines of one series CSV are laid out.
 *
 * @param headerLine its number; the lines above it are a title
 * @param header its cells, in lower case
 * @param roles for each cell: series, time, a label, a metric's name, or one of the two constants
 */
record SeriesLayout(
    char separator,
    long headerLine,
    List<String> header,
    List<String> roles,
    TypedTime.Style times,
    boolean decimalCommas) {
  static final String TABLE = "samples";
  static final String NAME = "series";
  static final String TIME = "time";
  static final String IGNORED = "\n";
  static final String UNNAMED = "";

  /** The columns of the raw table that come before the metrics. */
  static final List<String> FIXED_COLUMNS = List.of(NAME, "time_us", "group", "user", "rack");

  private static final int SETTINGS = 4;

  static boolean isMetric(String role) {
    return !role.equals(TIME)
        && !role.equals(IGNORED)
        && !role.equals(UNNAMED)
        && !FIXED_COLUMNS.contains(role);
  }

  Table table() {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.required(NAME, Column.Kind.TEXT));
    columns.add(Column.required("time_us", Column.Kind.LONG));
    SeriesGrid.LABELS.forEach(label -> columns.add(Column.optional(label, Column.Kind.TEXT)));
    roles.stream()
        .filter(SeriesLayout::isMetric)
        .forEach(metric -> columns.add(Column.optional(metric, Column.Kind.DOUBLE)));
    return new Table(TABLE, columns);
  }

  SeriesLayout with(TypedTime.Style newTimes, boolean commas) {
    return new SeriesLayout(separator, headerLine, header, roles, newTimes, commas);
  }

  FormatReader.Layout packed() {
    List<String> details =
        new ArrayList<>(
            List.of(
                String.valueOf(separator),
                Long.toString(headerLine),
                times.name(),
                Boolean.toString(decimalCommas)));
    details.addAll(header);
    details.addAll(roles);
    return new FormatReader.Layout(TABLE, header.size(), details);
  }

  static SeriesLayout of(FormatReader.Layout packed) {
    List<String> details = packed.details();
    return new SeriesLayout(
        details.get(0).charAt(0),
        Long.parseLong(details.get(1)),
        details.subList(SETTINGS, SETTINGS + packed.fields()),
        details.subList(SETTINGS + packed.fields(), details.size()),
        TypedTime.Style.valueOf(details.get(2)),
        Boolean.parseBoolean(details.get(3)));
  }
}
