package myrmex.jobs.schedule;

import java.io.IOException;
import java.io.OutputStream;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;

/** A problem as it was read, with the names that its tasks and machines have for the user. */
sealed interface Batch permits EtcBatch, TraceBatch {
  @FunctionalInterface
  interface Source {
    Batch read(Workspace workspace) throws IOException;
  }

  Problem problem();

  /** The machine, as {@code assignment.csv} names it. */
  Object machineName(int machine);

  /** What follows a time in the terminal: a space and the unit, if it is known. */
  String timeUnit();

  /** Records where the batch came from. */
  void describe(Summary summary);

  void writeAssignment(Schedule schedule, OutputStream out) throws IOException;
}
