package myrmex.colony.batch;

import java.util.List;
import myrmex.colony.Problem;
import myrmex.colony.Workload;

/** A problem with the names that its tasks and machines have for the user. */
public sealed interface Batch permits MatrixBatch, FleetBatch {
  Problem problem();

  /**
   * The problem with its tasks' requests, release times and dependencies. Each call builds it anew.
   */
  Workload workload();

  /** How many negative run times and sizes of a workflow's file were taken as zero. */
  int zeroed();

  /** The files or folders that it came from. */
  List<String> inputs();

  /** A number for a matrix, and otherwise text; likewise for the next two. */
  Object taskName(int task);

  Object machineName(int machine);

  /** The group of machines that share this one's price. */
  Object typeName(int machine);

  /** How many units of time a price, as the user gives it, is for. */
  double pricedTime();
}
