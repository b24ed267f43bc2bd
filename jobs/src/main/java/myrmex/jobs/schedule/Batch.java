package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.List;
import myrmex.colony.Problem;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;

/** A problem as it was read, with the names that its tasks and machines have for the user. */
sealed interface Batch permits EtcBatch, FleetBatch {
  @FunctionalInterface
  interface Source {
    Batch read(Workspace workspace) throws IOException;
  }

  Problem problem();

  Object taskName(int task);

  Object machineName(int machine);

  /** What the machine shares its price with. */
  Object typeName(int machine);

  /** What follows a time in the terminal: a space and the unit, if it is known. */
  String timeUnit();

  /** How many units of time a price, as the user gives it, is for. */
  double pricedTime();

  /** The columns of {@code assignment.csv} after those that every batch has. */
  List<String> moreColumns();

  List<Object> moreCells(int task, int machine);

  /** Records where the batch came from. */
  void describe(Summary summary);
}
