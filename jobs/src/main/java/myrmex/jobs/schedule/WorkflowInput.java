package myrmex.jobs.schedule;

import java.io.IOException;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.FleetBatch;
import myrmex.colony.batch.MatrixBatch;
import myrmex.colony.batch.NamedFleet;
import myrmex.core.BadInputException;
import myrmex.grid.dag.DagFile;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/**
 * The batch of {@code --workflow}: DAX or WfFormat on a fleet, or a cost matrix on its machines.
 */
record WorkflowInput(Path file, boolean negativeAsZero) {
  /**
   * Reads the file.
   *
   * @param fleetGiven whether the user named the fleet, which a cost matrix has no use for
   * @param prices of a cost matrix's machines; empty if none were given
   */
  Batch read(Workspace workspace, NamedFleet fleet, boolean fleetGiven, double[] prices)
      throws IOException {
    return UserFile.read(
        file,
        "--workflow",
        workspace.conf(),
        (in, name) -> {
          DagFile read = DagFile.read(in, name, negativeAsZero);
          if (read.dag().matrixColumns() == 0) {
            if (prices.length > 0) {
              throw new BadInputException(
                  name + " runs on a fleet, which has its own prices; leave out --prices.");
            }
            return FleetBatch.ofWorkflow(read.dag(), name, read.zeroed(), fleet);
          }
          if (fleetGiven) {
            throw new BadInputException(
                name + " is a cost matrix, which has its own machines; leave out --fleet.");
          }
          return MatrixBatch.ofWorkflow(read.dag(), name, read.zeroed(), prices);
        });
  }
}
