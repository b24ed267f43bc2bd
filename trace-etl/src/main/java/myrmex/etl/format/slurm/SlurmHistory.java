package myrmex.etl.format.slurm;

import static myrmex.etl.format.slurm.sacct.SacctValues.either;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.etl.format.slurm.sacct.JobStates;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.table.Row;

/**
 * All that the dumps say of one job id, each stay once.
 *
 * @param stays in order of time. They are of several jobs if the ids have wrapped.
 * @param repeats how many records told of a stay that another tells of too
 */
record SlurmHistory(List<SlurmStay> stays, int repeats) {
  private static final double HOUR = 3600;
  private static final double DAY = 24 * HOUR;

  /** A wait comes before the run or the cancellation that ends it. */
  private static final Comparator<SacctRecord> ORDER =
      Comparator.<SacctRecord>comparingDouble(
              record -> either(record.submit(), either(record.start(), (double) record.asOf())))
          .thenComparingDouble(record -> either(record.start(), either(record.end(), 0)))
          .thenComparingDouble(record -> either(record.end(), 0));

  /** The records are in order of the time as of which they hold. */
  static SlurmHistory of(List<SacctRecord> records) {
    List<SacctRecord> jobs = new ArrayList<>();
    for (SacctRecord record : records) {
      if (!record.isStep() && !JobStates.isRevoked(record.state())) {
        jobs.add(record);
      }
    }
    jobs.sort(ORDER);
    List<SacctRecord> distinct = new ArrayList<>();
    for (SacctRecord record : jobs) {
      int last = distinct.size() - 1;
      if (last >= 0 && isSame(distinct.get(last), record)) {
        distinct.set(last, merged(distinct.get(last), record));
      } else {
        distinct.add(record);
      }
    }
    List<SlurmStay> stays = new ArrayList<>();
    for (SacctRecord record : distinct) {
      SlurmStay last = stays.isEmpty() ? null : stays.get(stays.size() - 1);
      if (last != null && continues(last.last(), record)) {
        last.continueWith(record);
      } else {
        stays.add(new SlurmStay(record));
      }
    }
    records.stream().filter(SacctRecord::isStep).forEach(step -> addStep(step, stays));
    return new SlurmHistory(stays, jobs.size() - distinct.size());
  }

  private static boolean isSame(SacctRecord earlier, SacctRecord later) {
    double resubmitted = either(later.submit() - earlier.submit(), 0);
    if (!earlier.hasStarted()) {
      return earlier.isOpen() || (!later.hasStarted() && resubmitted == 0 && !later.isOpen());
    }
    double restarted = later.start() - earlier.start();
    if (earlier.isOpen() && later.hasStarted()) {
      // Only its end may tell in which pass of the hour that comes twice a job started.
      return later.submit() == earlier.submit()
          || ((restarted == 0 || restarted == HOUR) && (resubmitted == 0 || resubmitted == HOUR));
    }
    return restarted == 0
        && resubmitted == 0
        && (!earlier.state().equals("RESIZING") || later.end() == earlier.end());
  }

  /** The later state, with the columns that only the earlier record has. */
  private static SacctRecord merged(SacctRecord earlier, SacctRecord later) {
    if (later.isOpen() && !earlier.isOpen()) {
      return earlier;
    }
    if (earlier.hasStarted() != later.hasStarted() || earlier.isOpen() != later.isOpen()) {
      return later;
    }
    boolean swap = earlier.isOpen() && earlier.lastSeen() > later.lastSeen();
    Row row = (swap ? earlier : later).row().copy();
    for (int column = 0; column < SacctRecord.AS_OF; column++) {
      if (row.isNull(column)) {
        row.copy(column, (swap ? later : earlier).row(), column);
      }
    }
    return new SacctRecord(row);
  }

  /** A change of size gives a new record with the old start. {@code --truncate} cuts a run too. */
  private static boolean continues(SacctRecord earlier, SacctRecord later) {
    if (!earlier.hasStarted() || !later.hasStarted()) {
      return false;
    }
    if (earlier.isOpen()) {
      return later.start() == earlier.start();
    }
    boolean sameStay =
        either(later.submit() - earlier.submit(), later.start() - earlier.end()) == 0;
    return earlier.state().equals("RESIZING")
        || (sameStay && (JobStates.runs(earlier.state()) || earlier.state().equals(later.state())));
  }

  /** A step is of the last run that began before it. */
  private static void addStep(SacctRecord step, List<SlurmStay> stays) {
    for (int i = stays.size() - 1; i >= 0; i--) {
      SlurmStay stay = stays.get(i);
      if (step.start() >= stay.first().start() && !(step.start() > stay.last().end())) {
        stay.addStep(step);
        return;
      }
    }
  }

  /** Whether the next stay is of the same job. Otherwise its id was used again. */
  boolean isRequeued(int stay) {
    if (stay + 1 == stays.size()) {
      return false;
    }
    SlurmStay own = stays.get(stay);
    SacctRecord next = stays.get(stay + 1).first();
    Row before = own.last().row();
    boolean sameUser =
        before.isNull(SacctRecord.USER)
            || next.row().isNull(SacctRecord.USER)
            || before.getText(SacctRecord.USER).equals(next.row().getText(SacctRecord.USER));
    double seen = own.hasEnded() ? own.last().end() : own.lastSeen();
    return sameUser
        && own.first().hasStarted()
        && (own.last().state().equals("REQUEUED")
            || ((!own.hasEnded() || JobStates.mayRequeue(own.last().state()))
                && !(next.submit() - seen > DAY)));
  }
}
