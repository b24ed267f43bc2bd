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
  /**
   * The raw columns, led by those of {@link PbsClock}, {@code time_s}, and the time of {@link
   * #setRequeued}.
   */
  static final Table TABLE =
      new Table(
          "_records",
          Stream.of(
                  PbsClock.COLUMNS.columns(),
                  PbsParser.TABLE.columns(),
                  List.of(
                      Column.required("time_s", Column.Kind.DOUBLE),
                      Column.optional("requeued_s", Column.Kind.DOUBLE)))
              .flatMap(List::stream)
              .distinct()
              .toList());

  static final List<String> COLUMN_NAMES = TABLE.columnNames();
  static final int TYPE = TABLE.indexOf("type");
  static final int ID = TABLE.indexOf("job_id");
  static final int QUEUE = TABLE.indexOf("queue");
  static final int TEXT = TABLE.indexOf("text");
  static final int TIME = TABLE.indexOf("time_s");
  private static final int REQUEUED = TABLE.indexOf("requeued_s");
  private static final int START = TABLE.indexOf("start_s");
  private static final int HOSTS = TABLE.indexOf("hosts");

  /** The types of record that change what a running job holds, or for how long it may. */
  static final Set<String> CHANGES = Set.of("z", "r", "c", "s", "a", "D", "A");

  /** The types of record that describe a job. */
  static final Set<String> STAGES = Set.of("Q", "S", "E", "R");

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

  /** Notes when the attempt before this one ended; 0 if there was none. */
  void setRequeued(double time) {
    row.setDouble(REQUEUED, time);
  }

  /**
   * A row with the columns that a table shares with the raw one, and with what a job's text says in
   * any state.
   */
  Row rowOf(Table table, PbsText pairs) {
    Row job = new Row(table);
    for (int column = 0; column < table.columns().size(); column++) {
      int own = COLUMN_NAMES.indexOf(table.columns().get(column).name());
      if (own >= 0) {
        job.copy(column, row, own);
      }
    }
    // Not the raw column, which tables of an earlier release fill from fewer keys.
    double cores = pairs.requestedCores();
    if (!Double.isNaN(cores)) {
      job.setLong(table.indexOf("requested_cores"), (long) cores);
    }
    job.setText(table.indexOf("account"), pairs.account());
    // A rerun keeps the etime of the first attempt.
    double etime = pairs.whole("etime");
    double eligible = Math.max(etime > 0 ? etime : 0, row.getDouble(REQUEUED));
    job.setDoubleOrNull(table.indexOf("eligible_s"), eligible > 0 ? eligible : Double.NaN);
    return job;
  }

  /** Parsed anew at each call. */
  PbsText pairs() {
    return new PbsText(row.getString(TEXT));
  }
}
