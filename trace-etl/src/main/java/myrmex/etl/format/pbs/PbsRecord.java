package myrmex.etl.format.pbs;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/** A row of {@code pbs_records}, with the time at which it was written. */
final class PbsRecord {
  /** The raw columns, led by those of {@link PbsClock}, and {@code time_s}. */
  static final Table TABLE =
      new Table(
          "_records",
          Stream.of(
                  PbsClock.COLUMNS.columns(),
                  PbsParser.TABLE.columns(),
                  List.of(Column.required("time_s", Column.Kind.DOUBLE)))
              .flatMap(List::stream)
              .distinct()
              .toList());

  static final List<String> COLUMN_NAMES = TABLE.columnNames();
  static final int TYPE = TABLE.indexOf("type");
  static final int ID = TABLE.indexOf("job_id");
  static final int TEXT = TABLE.indexOf("text");
  static final int TIME = TABLE.indexOf("time_s");
  private static final int START = TABLE.indexOf("start_s");
  private static final int HOSTS = TABLE.indexOf("hosts");

  /** The types of record that change what a running job holds, or for how long it may. */
  static final Set<String> CHANGES = Set.of("z", "r", "c", "s", "a", "D", "A");

  private static final Set<String> STAGES = Set.of("Q", "S", "E", "R");

  private final Row row;

  PbsRecord(Row row) {
    this.row = row.copy();
  }

  /** Whether records of this type bear on a job's runs. */
  static boolean isOfAJob(String type) {
    return STAGES.contains(type) || CHANGES.contains(type);
  }

  Row row() {
    return row;
  }

  String type() {
    return row.getString(TYPE);
  }

  double time() {
    return row.getDouble(TIME);
  }

  long micros() {
    return ((long) time()) * SeriesGrid.SECOND;
  }

  /** 0 if it has none. */
  double start() {
    return row.getDouble(START);
  }

  /** Whether it says when and where an attempt started. */
  boolean isPlaced() {
    return !row.isNull(START) && !row.isNull(HOSTS);
  }

  /** NaN for null. */
  double number(String column) {
    int index = TABLE.indexOf(column);
    if (TABLE.columns().get(index).kind() == Column.Kind.DOUBLE || row.isNull(index)) {
      return row.getDoubleOrNaN(index);
    }
    return (double) row.getLong(index);
  }

  String string(String column) {
    return row.getString(TABLE.indexOf(column));
  }

  /** Parsed anew at each call. */
  PbsText pairs() {
    return new PbsText(row.getString(TEXT));
  }
}
