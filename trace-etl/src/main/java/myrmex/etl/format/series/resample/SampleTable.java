package myrmex.etl.format.series.resample;

import java.util.ArrayList;
import java.util.List;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Table;

/** The raw table {@code samples}, as far as it is the same in every file. */
public final class SampleTable {
  public static final String TABLE = "samples";
  public static final String NAME = "series";
  public static final String TIME_US = "time_us";
  public static final String LINE = "source_line";

  /** A column that says, row by row, which metric the values are of. */
  public static final String METRIC = "metric_name";

  /** The columns that hold no values. */
  public static final List<String> FIXED_COLUMNS =
      List.of(NAME, TIME_US, "group", "user", "rack", METRIC, LINE);

  /** The limit on a header's cells, and on the metrics that the rows of one file name. */
  public static final int MOST_COLUMNS = 256;

  /** The column of values where the rows name their metric, and no header names that column. */
  public static final String VALUE = "value";

  // The places of columns. The last two are those in the table of named values.
  public static final int NAME_AT = 0;
  public static final int TIME_AT = 1;
  public static final int FIRST_LABEL_AT = 2;
  public static final int METRIC_AT = FIRST_LABEL_AT + SeriesGrid.LABELS.size();
  public static final int VALUE_AT = METRIC_AT + 1;

  private SampleTable() {}

  /** Whether no metric may have this name. */
  public static boolean isReserved(String name) {
    return FIXED_COLUMNS.contains(name) || name.equals("time") || name.equals("kind");
  }

  /** With these columns of values, and the line's number last. */
  public static Table of(boolean rowsNameMetric, List<String> values) {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.required(NAME, Column.Kind.TEXT));
    columns.add(Column.required(TIME_US, Column.Kind.LONG));
    SeriesGrid.LABELS.forEach(label -> columns.add(Column.optional(label, Column.Kind.TEXT)));
    if (rowsNameMetric) {
      columns.add(Column.required(METRIC, Column.Kind.TEXT));
    }
    values.forEach(value -> columns.add(Column.optional(value, Column.Kind.DOUBLE)));
    columns.add(Column.required(LINE, Column.Kind.LONG));
    return new Table(TABLE, columns);
  }

  /** With a row for each value. */
  public static Table ofNamedValues() {
    return of(true, List.of(VALUE));
  }
}
