package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The package, unpacked in a path with a space and reached through a link. */
class PackageIT {
  private static final String DEFAULT_FLEET = "conf/fleet.csv";

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    Path place = Files.createDirectory(folder.resolve("my programs"));
    Started.in(
            folder,
            new ProcessBuilder("tar", "xzf", Build.PACKAGE.toString(), "-C", place.toString()))
        .await()
        .assertSucceeded();
    assertThat(place.toFile().list()).containsExactly("myrmex-" + Build.VERSION);
    home = place.resolve("myrmex-" + Build.VERSION);
    Files.createSymbolicLink(folder.resolve("link"), folder.relativize(home.resolve("bin/myrmex")));
  }

  private static Started myrmex(Object... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Command.flatten(folder.resolve("link"), List.of(args)));
    return Started.in(Files.createTempDirectory(folder, "cwd"), builder);
  }

  @Test
  void itIsSmallerThan250Megabytes() throws IOException {
    assertThat(Files.size(Build.PACKAGE)).isLessThan(250_000_000);
  }

  @Test
  @ResourceLock(DEFAULT_FLEET)
  void theDemoEndsWithAReportThatSaysItIsSynthetic() throws Exception {
    Started demo = myrmex("demo", "--skip", "forecast", "--time", "1s");
    assertThat(demo.await().assertSucceeded().err()).doesNotContain("building");
    assertThat(demo.folder().resolve("myrmex-demo/report.html"))
        .content()
        .contains("synthetic data", "The schedule");
    assertThat(home.resolve("hadoop/myrmex-job.jar")).hasSize(Files.size(Build.JOB_JAR));
    assertThat(Build.filesIn(home.resolve("lib")))
        .as("the libraries after the first start")
        .map(Path::getFileName)
        .containsAll(Build.launcher().stream().map(Path::getFileName).toList());
  }

  @Test
  @ResourceLock(DEFAULT_FLEET)
  void thePackagesOwnConfFolderHoldsTheDefaults() throws Exception {
    Path fleet = home.resolve(DEFAULT_FLEET);
    String shipped = Files.readString(fleet);
    Path tasks = Files.writeString(folder.resolve("tasks.csv"), "id,duration\na,1\n");
    try {
      Files.writeString(fleet, "type,count,speed,cpu,memory,price\nours,1,1,1,1,1\n");
      myrmex("schedule", "--tasks", tasks, "--out", folder.resolve("plan"))
          .await()
          .assertSucceeded();
    } finally {
      Files.writeString(fleet, shipped);
    }
    assertThat(folder.resolve("plan/assignment.csv")).content().contains("a,ours-0");
  }

  @Test
  @Tag("slow")
  void aCoordinatorThatIsKilledHalfwayEndsWithTheTablesOfOneIngest() throws Exception {
    Path all = folder.resolve("all logs");
    Embedded.myrmex("generate", "--format", "pbs", "--rows", 9000, "--out", all);
    List<Path> days;
    try (Stream<Path> files = Files.walk(all)) {
      days =
          files
              .filter(file -> file.getFileName().toString().matches("[0-9]{8}.*"))
              .sorted()
              .limit(4)
              .toList();
    }
    assertThat(days).hasSize(4);
    Path logs = Files.createDirectory(folder.resolve("four logs"));
    for (Path day : days) {
      Files.copy(day, logs.resolve(day.getFileName()));
    }
    String name = days.get(0).getFileName().toString();
    LocalDate first =
        LocalDate.parse(name.substring(0, 8), DateTimeFormatter.BASIC_ISO_DATE).plusDays(1);
    Path out = folder.resolve("nightly");
    Object[] command = {
      "workflow",
      "coordinate",
      "--app",
      home.resolve("workflows/apps/daily"),
      "-Dlogs=" + logs,
      "-Dsuffix=" + (name.length() == 8 ? "none" : name.substring(8)),
      "-Dstart=" + first + "T06:00Z",
      "-Dend=" + first.plusDays(4) + "T00:00Z",
      "-Depochs=0",
      "--out",
      out
    };

    Started runner = myrmex(command).awaitProgress(first + "T06:00Z ingest]");
    myrmex(command).await().assertFailed(2, "another runner is at work");
    runner.awaitProgress(first.plusDays(2) + "T06:00Z ingest]");
    List<ProcessHandle> actions = runner.process().children().toList();
    runner.kill();
    for (ProcessHandle action : actions) {
      action.onExit().get(1, TimeUnit.MINUTES);
    }
    assertThat(out.resolve("_SUCCESS")).doesNotExist();

    assertThat(myrmex(command).await().assertSucceeded().err())
        .doesNotContain(first + "T", first.plusDays(1) + "T");
    Embedded.myrmex("ingest", "--format", "pbs", "--input", logs, "--out", folder.resolve("once"));
    Reference.assertSameTables(folder.resolve("once"), out.resolve("results/ingest"));
    assertThat(out.resolve("results/report.html"))
        .content()
        .contains("from 4 files", "Kinds of workload")
        .doesNotContain("The schedule");
  }
}
