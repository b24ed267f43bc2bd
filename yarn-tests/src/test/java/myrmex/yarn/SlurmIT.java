package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of {@code thermal advise} on a real slurmctld, applied as docs/advise.md says. */
@Tag("slow")
class SlurmIT {
  /** It is first by name, and has no telemetry. */
  private static final String NEW_NODE = "a1";

  @TempDir static Path folder;
  private static Path siteNodes;
  private static Path advice;
  private static List<String> advisedOrder;

  @BeforeAll
  static void advise() throws Exception {
    SlurmController.assumeInstalled();
    Path log = folder.resolve("log");
    Path tables = folder.resolve("tables");
    Path room = folder.resolve("room");
    Embedded.myrmex("generate", "--format", "series", "--rows", 6000, "--out", log);
    Embedded.myrmex("ingest", "--input", log, "--out", tables);
    Embedded.myrmex("generate", "--format", "swf", "--rows", 300, "--out", folder.resolve("swf"));
    Embedded.myrmex("ingest", "--input", folder.resolve("swf"), "--out", folder.resolve("jobs"));
    Embedded.myrmex("thermal", "fit", "--input", tables, "--steps", 200, "--out", room);
    List<String> servers = column(room.resolve("servers.csv"), 0);
    siteNodes =
        Files.write(
            folder.resolve("site-nodes.conf"),
            Stream.concat(
                    Stream.of("NodeName=DEFAULT CPUs=24 RealMemory=64000"),
                    Stream.concat(Stream.of(NEW_NODE), servers.stream())
                        .map(name -> "NodeName=" + name + " " + SlurmController.NODE_FIELDS))
                .toList());
    advice = folder.resolve("advice");
    Embedded.myrmex(
        Command.words("thermal advise --for slurm --load 0.3 --max-wait 10m"),
        List.of(
            "--jobs",
            folder.resolve("jobs"),
            "--model",
            room,
            "--nodes",
            siteNodes,
            "--out",
            advice));
    advisedOrder = column(advice.resolve("ranking.csv"), 1);
    assertThat(advisedOrder).hasSize(servers.size() + 1).endsWith(NEW_NODE);
    assertThat(advisedOrder.subList(0, servers.size())).isNotEqualTo(servers);
  }

  private static List<String> column(Path csv, int index) throws IOException {
    return Files.readAllLines(csv).stream().skip(1).map(row -> row.split(",", -1)[index]).toList();
  }

  @Test
  void theIncludedFileKeepsTheHardwareSetsTheTimeoutAndOrdersTheJobs() throws Exception {
    List<String> site =
        List.of(
            "SuspendProgram=/bin/true",
            "ResumeProgram=/bin/true",
            "Include " + advice.resolve("nodes.conf"));
    String timeout =
        Files.readAllLines(advice.resolve("nodes.conf")).stream()
            .filter(line -> line.startsWith("SuspendTime="))
            .findFirst()
            .orElseThrow()
            .substring("SuspendTime=".length());
    try (SlurmController slurm = new SlurmController(folder.resolve("included"), site)) {
      assertThat(slurm.ask("sinfo", "--noheader", "--Node", "--format=%c %m").lines())
          .hasSameSizeAs(advisedOrder)
          .containsOnly("24 64000");
      assertThat(slurm.ask("scontrol", "show", "config"))
          .containsPattern("SuspendTime +=\\s+" + timeout + " sec")
          .containsPattern("ResumeTimeout +=\\s+600 sec");
      assertThat(slurm.allocate(advisedOrder.size())).isEqualTo(advisedOrder);
      assertThat(slurm.errors()).isEmpty();
    }
  }

  @Test
  void scontrolGivesARunningControllerTheSameOrder() throws Exception {
    List<String> site = List.of("Include " + siteNodes);
    try (SlurmController slurm = new SlurmController(folder.resolve("running"), site)) {
      slurm.scontrol(advice.resolve("nodes.scontrol"));
      assertThat(slurm.allocate(advisedOrder.size())).isEqualTo(advisedOrder);
      assertThat(slurm.errors()).isEmpty();
    }
  }
}
