package myrmex.etl.format.series.resample;

import java.util.List;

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

  private SampleTable() {}
}
