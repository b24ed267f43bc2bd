package myrmex.jobs.thermal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.advice.Advice;
import myrmex.learning.advice.NodeFiles;
import myrmex.learning.advice.Scheduler;
import myrmex.learning.thermal.Inspection;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.Suspect;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;
import org.apache.hadoop.fs.Path;

/** The files of {@code thermal advise}. */
final class AdviseFiles {
  private AdviseFiles() {}

  /** Writes the scheduler's files, with {@code more} as further lines of its settings. */
  static void writeSettings(Advice advice, List<String> more, Workspace workspace)
      throws IOException {
    write(advice.scheduler().file(), NodeFiles.settings(advice, more), workspace);
    if (advice.scheduler() == Scheduler.SLURM) {
      write(NodeFiles.SCONTROL, NodeFiles.scontrol(advice), workspace);
    }
  }

  private static void write(String file, List<String> lines, Workspace workspace)
      throws IOException {
    try (OutputStream out = workspace.fileSystem().create(new Path(workspace.folder(), file))) {
      out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
    }
  }

  static void writeRanking(Advice advice, ThermalModel model, Workspace workspace)
      throws IOException {
    List<String> header =
        List.of(
            "rank",
            "server",
            "tier",
            advice.scheduler().setting(),
            "rack",
            "full_power_w",
            "full_cpu_temp_c",
            "basis");
    try (CsvOutput csv = workspace.createCsv("ranking.csv", header)) {
      int rank = 0;
      for (Advice.Node node : advice.nodes()) {
        rank++;
        ServerModel server = node.server();
        if (server == null) {
          csv.row(rank, node.name(), node.tier(), advice.setting(node), "", "", "", "unlearned");
        } else {
          ThermalState full = model.steadyState(server, 1, 0.5);
          csv.row(
              rank,
              node.name(),
              node.tier(),
              advice.setting(node),
              server.rack(),
              full.powerW(),
              full.tempC(),
              server.extrapolatesAt(1) ? "extrapolated" : "learned");
        }
      }
    }
  }

  static void writeInspection(Inspection inspection, Workspace workspace) throws IOException {
    List<String> header = List.of("server", "reason", "difference", "limit", "unit", "cpu_pct");
    try (CsvOutput csv = workspace.createCsv("inspect.csv", header)) {
      for (Suspect one : inspection.suspects()) {
        csv.row(
            one.server(),
            one.reason(),
            one.difference(),
            one.limit(),
            one.reason().isOfPower() ? "W" : "C",
            one.cpuPct());
      }
    }
  }
}
