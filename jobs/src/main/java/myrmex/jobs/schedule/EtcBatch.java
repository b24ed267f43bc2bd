package myrmex.jobs.schedule;

import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import myrmex.colony.EtcFile;
import myrmex.colony.Problem;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** An ETC matrix, whose tasks and machines are known by their numbers. */
record EtcBatch(Problem problem, String file) implements Batch {
  static EtcBatch read(Workspace workspace, Path file, int machines, double[] prices)
      throws IOException {
    return UserFile.read(
        file,
        "--etc",
        workspace.conf(),
        (in, name) ->
            new EtcBatch(
                EtcFile.read(
                    new InputStreamReader(in, StandardCharsets.UTF_8), name, machines, prices),
                name));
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
  public String timeUnit() {
    return "";
  }

  @Override
  public double pricedTime() {
    return 1;
  }

  @Override
  public List<String> moreColumns() {
    return List.of();
  }

  @Override
  public List<Object> moreCells(int task, int machine) {
    return List.of();
  }

  @Override
  public void describe(Summary summary) {
    summary.put("inputs", List.of(file));
  }
}
