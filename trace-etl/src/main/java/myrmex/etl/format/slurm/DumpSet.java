package myrmex.etl.format.slurm;

import java.io.Serializable;
import java.util.TreeMap;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/**
 * What the tasks must know of all dumps together. Times are epoch seconds.
 *
 * @param end of the log
 * @param lastListing the end of the last dump that has jobs which wait or run
 * @param severalClusters whether names need their cluster
 * @param endByFirstPlace the end of each dump, by the place of its first row
 */
record DumpSet(
    long end, long lastListing, boolean severalClusters, TreeMap<Long, Long> endByFirstPlace)
    implements Serializable {
  /**
   * A dump shows no later time than its last event, so two of one moment may seem this far apart.
   */
  private static final long DAY = 86_400;

  /** Whether a job was open at this time, but a later dump of open jobs no longer has it. */
  boolean hasDropped(double lastSeen) {
    return lastListing - lastSeen > DAY;
  }

  long endOfDumpAt(long place) {
    return endByFirstPlace.floorEntry(place).getValue();
  }

  /** What goes before the names of a record's nodes and queue. */
  String prefixOf(Row record) {
    return severalClusters && !record.isNull(SacctRecord.CLUSTER)
        ? record.getString(SacctRecord.CLUSTER).replace('+', '_') + "/"
        : "";
  }

  /** Empty if the record names none. */
  String queueOf(Row record) {
    return record.isNull(SacctRecord.PARTITION)
        ? ""
        : prefixOf(record) + record.getString(SacctRecord.PARTITION);
  }

  /** A row of a common table, with the columns that all those of jobs have. */
  Row rowOf(Table table, String id, Row record) {
    Row row = new Row(table);
    String prefix = prefixOf(record);
    row.setText(table.indexOf("job_id"), prefix + id);
    row.setText(table.indexOf("queue"), queueOf(record));
    row.copy(table.indexOf("user"), record, SacctRecord.USER);
    row.copy(table.indexOf("account"), record, SacctRecord.ACCOUNT);
    row.copy(table.indexOf("submit_s"), record, SacctRecord.SUBMIT);
    row.copy(table.indexOf("eligible_s"), record, SacctRecord.ELIGIBLE);
    row.copy(table.indexOf("requested_cores"), record, SacctRecord.REQUESTED_CPUS);
    row.copy(table.indexOf("requested_time_s"), record, SacctRecord.TIME_LIMIT);
    return row;
  }

  /** The row of so many jobs that did not start. It has no {@code left_s} if they still wait. */
  Row unstarted(String id, SacctRecord record, long jobs) {
    Table table = JobRuns.UNSTARTED;
    Row row = rowOf(table, id, record.row());
    row.setLong(table.indexOf("jobs"), jobs);
    boolean dropped = record.isOpen() && hasDropped((double) record.asOf());
    row.setDoubleOrNull(table.indexOf("left_s"), dropped ? (double) record.asOf() : record.end());
    return row;
  }

  boolean stillWaits(SacctRecord unstarted) {
    return unstarted.isOpen() && !hasDropped((double) unstarted.asOf());
  }
}
