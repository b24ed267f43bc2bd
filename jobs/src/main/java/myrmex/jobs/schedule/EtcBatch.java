package myrmex.jobs.schedule;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import myrmex.colony.EtcFile;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** An ETC matrix, whose tasks and machines are known by their numbers. */
record EtcBatch(Problem problem, String file) implements Batch {
  static EtcBatch read(Workspace workspace, Path file, int machines) throws IOException {
    return UserFile.read(
        file,
        "--etc",
        workspace.conf(),
        (in, name) ->
            new EtcBatch(
                EtcFile.read(new InputStreamReader(in, StandardCharsets.UTF_8), name, machines),
                name));
  }

  @Override
  public Object machineName(int machine) {
    return machine;
  }

  @Override
  public String timeUnit() {
    return "";
  }

  @Override
  public void describe(Summary summary) {
    summary.put("inputs", List.of(file));
  }

  @Override
  public void writeAssignment(Schedule schedule, OutputStream out) throws IOException {
    try (CsvOutput csv = new CsvOutput(out, "task", "machine")) {
      for (int task = 0; task < problem.tasks(); task++) {
        csv.row(task, schedule.machineOf(task));
      }
    }
  }
}
