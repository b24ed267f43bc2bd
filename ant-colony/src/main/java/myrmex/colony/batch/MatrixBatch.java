package myrmex.colony.batch;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import myrmex.colony.EtcFile;
import myrmex.colony.Problem;
import myrmex.colony.Workload;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.core.dag.Dag;
import org.jspecify.annotations.Nullable;

/**
 * An ETC matrix or a workflow's cost matrix, whose tasks and machines are known by their numbers.
 * These count from 0, but a workflow's tasks count from 1, as they do in its file.
 */
public record MatrixBatch(Problem problem, List<String> inputs, @Nullable Dag workflow, int zeroed)
    implements Batch {
  /** See {@link EtcFile#read(java.io.Reader, String, int, double[])}. */
  public static MatrixBatch read(InputStream in, String file, int machines, double[] prices)
      throws IOException {
    return new MatrixBatch(
        EtcFile.read(UserText.reader(in), file, machines, prices), List.of(file), null, 0);
  }

  /**
   * A cost matrix on its own machines. Its edges are the times of transfers.
   *
   * @param prices what a unit of each machine's time costs; with none, each costs 1
   */
  public static MatrixBatch ofWorkflow(Dag workflow, String file, int zeroed, double[] prices) {
    double[][] times = new double[workflow.size()][workflow.matrixColumns()];
    for (int task = 0; task < times.length; task++) {
      for (int machine = 0; machine < times[task].length; machine++) {
        times[task][machine] = workflow.work(task, machine);
      }
    }
    try {
      Problem problem =
          prices.length == 0 ? Problem.ofMatrix(times) : Problem.ofMatrix(times, prices);
      return new MatrixBatch(problem, List.of(file), workflow, zeroed);
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  @Override
  public Object taskName(int task) {
    return workflow == null ? task : task + 1;
  }

  @Override
  public Object machineName(int machine) {
    return machine;
  }

  @Override
  public Object typeName(int machine) {
    return machine;
  }

  @Override
  public Workload workload() {
    return workflow == null ? Workload.of(problem) : Workload.of(problem).following(workflow);
  }

  @Override
  public double pricedTime() {
    return 1;
  }
}
