package myrmex.etl.format.series;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.core.TypedTime;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions.Comma;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.table.Table;
import myrmex.etl.text.LineParser;

/**
 * How the lines of one series CSV are laid out.
 *
 * @param headerLine its number; the lines above it are a title
 * @param header its cells, in lower case
 * @param chosenComma what the user says that a comma in a number means
 * @param witness the number in the first rows that best shows what its marks mean
 * @param units of the metrics that have values in the first rows
 */
record SeriesLayout(
    char separator,
    long headerLine,
    List<String> header,
    Columns columns,
    TypedTime.Style times,
    ZoneId zone,
    Comma chosenComma,
    String witness,
    Map<String, String> units)
    implements FormatReader.Layout {
  static final String TIME = "time";
  static final String IGNORED = "\n";
  static final String UNNAMED = "";

  /** The role of a column that holds the unit of each row's value. */
  static final String UNIT = "\nunit";

  /** The role of a column that holds the values of one series. */
  static final String HOST = "\nhost";

  static boolean isMetric(String role) {
    return !role.equals(TIME)
        && !role.startsWith(IGNORED)
        && !role.equals(UNNAMED)
        && !SampleTable.FIXED_COLUMNS.contains(role);
  }

  /** A metric's name in a header or a row, as the tables have it. */
  static String spelt(String name) {
    return name.toLowerCase(Locale.ROOT).replace(' ', '_');
  }

  List<String> roles() {
    return columns.roles();
  }

  Table rawTable() {
    return columns.hosts().isEmpty()
        ? SampleTable.of(
            roles().contains(SampleTable.METRIC),
            roles().stream().filter(SeriesLayout::isMetric).toList())
        : SampleTable.ofNamedValues();
  }

  @Override
  public LineParser parser() {
    return new SeriesParser(this);
  }
}
