package myrmex.etl.format.slurm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.format.slurm.sacct.JobId;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.table.Row;

/**
 * The jobs of one array that have not started. Each dump lists them as a group such as {@code
 * 12_[3-9]}, from which they depart one by one.
 */
final class WaitingArray {
  /** So many jobs of a group never got a record of their own. */
  record Rest(SacctRecord group, long jobs) {}

  /** Arrays have up to millions of jobs, so this keeps little. */
  record Departure(int task, double submit, long asOf) {
    Row row(SacctRecord group) {
      Row row = new Row(SacctRecord.CARRIED);
      row.setText(SacctRecord.ID, JobId.arrayOf(group.id()) + "_" + task);
      row.copy(SacctRecord.CLUSTER, group.row(), SacctRecord.CLUSTER);
      row.copy(SacctRecord.STATE, group.row(), SacctRecord.STATE);
      row.setBoolean(SacctRecord.STARTED, false);
      row.setDoubleOrNull(SacctRecord.SUBMIT, submit);
      row.setLong(SacctRecord.AS_OF, asOf);
      row.setBoolean(SacctRecord.DEPARTURE, true);
      return row;
    }
  }

  private WaitingArray() {}

  /** The groups are in order of the time as of which they hold. */
  static List<Rest> restsOf(List<SacctRecord> groups, List<Departure> departures) {
    // Arrays that got the same id differ in their submit time.
    Map<Double, List<SacctRecord>> arrays = new TreeMap<>();
    groups.forEach(
        group -> arrays.computeIfAbsent(group.submit(), unused -> new ArrayList<>()).add(group));
    List<Rest> rests = new ArrayList<>();
    arrays.forEach(
        (submit, own) -> {
          BitSet gone = new BitSet();
          departures.stream()
              .filter(
                  departure ->
                      departure.submit() == submit || Double.isNaN(departure.submit() - submit))
              .forEach(departure -> gone.set(departure.task()));
          SacctRecord latest = null;
          BitSet waiting = null;
          for (SacctRecord group : own) {
            BitSet tasks = JobId.tasksOf(group.id());
            if (!group.isOpen()) {
              tasks.andNot(gone);
              gone.or(tasks);
              rests.add(new Rest(group, tasks.cardinality()));
            } else {
              latest = group;
              waiting = tasks;
            }
          }
          if (latest != null && waiting != null) {
            waiting.andNot(gone);
            departures.stream()
                .filter(departure -> departure.submit() > submit)
                .map(Departure::task)
                .forEach(waiting::clear);
            rests.add(new Rest(latest, waiting.cardinality()));
          }
        });
    rests.removeIf(rest -> rest.jobs() == 0);
    return rests;
  }
}
