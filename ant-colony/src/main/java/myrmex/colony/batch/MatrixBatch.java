package myrmex.colony.batch;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import myrmex.colony.EtcFile;
import myrmex.colony.Problem;
import myrmex.colony.Workload;
import myrmex.core.UserText;

/** An ETC matrix, whose tasks and machines are known by their numbers. */
public record MatrixBatch(Problem problem, List<String> inputs) implements Batch {
  /** See {@link EtcFile#read(java.io.Reader, String, int, double[])}. */
  public static MatrixBatch read(InputStream in, String file, int machines, double[] prices)
      throws IOException {
    return new MatrixBatch(
        EtcFile.read(UserText.reader(in), file, machines, prices), List.of(file));
  }

  @Override
  public Object taskName(int task) {
    return task;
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
    return Workload.of(problem);
  }

  @Override
  public double pricedTime() {
    return 1;
  }
}
