package myrmex.jobs.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Workspace;
import myrmex.report.Result;
import myrmex.report.Skipped;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** However Myrmex writes to a folder, what others have put there stays as it is. */
class ForeignFilesTest {
  /** Writes its text into one table at the top, and into one that has its name in a stage. */
  @Command(name = "chain")
  static final class Chain extends StageTool {
    @Option(names = "--text")
    String text = "";

    @Override
    protected Stage stage(Engine engine) {
      return workspace -> {
        workspace.runStage("stage", inner -> write(inner, text));
        return write(workspace, "table");
      };
    }

    private Result write(Workspace workspace, String table) throws IOException {
      try (OutputStream file =
          workspace
              .fileSystem()
              .create(
                  new org.apache.hadoop.fs.Path(
                      workspace.folder(), table + "/part-00000-of-00001.csv.gz"))) {
        file.write(text.getBytes(UTF_8));
      }
      return new Skipped("chain", "a test");
    }

    @Override
    protected List<org.apache.hadoop.fs.Path> inputs() {
      return List.of();
    }
  }

  /** Adds a file named by its text to a table at the top and in a stage, and keeps the file "a". */
  @Command(name = "chain")
  static final class Appender extends StageTool {
    @Option(names = "--text")
    String text = "";

    @Override
    protected Stage stage(Engine engine) {
      return workspace -> {
        workspace.runStage("stage", this::write);
        return write(workspace);
      };
    }

    private Result write(Workspace workspace) throws IOException {
      workspace
          .fileSystem()
          .create(new org.apache.hadoop.fs.Path(workspace.folder(), "table/" + text))
          .close();
      workspace.keep(
          workspace.earlier().map(root -> new org.apache.hadoop.fs.Path(root, "table/a")).stream()
              .toList());
      return new Skipped("chain", "a test");
    }

    @Override
    protected boolean appends() {
      return true;
    }

    @Override
    protected List<org.apache.hadoop.fs.Path> inputs() {
      return List.of();
    }
  }

  @TempDir private Path folder;
  private Path out;
  private ForeignFiles foreign;

  @BeforeEach
  void nameOutput() {
    out = folder.resolve("out");
  }

  private Outcome chain(String text, String mode) {
    return Outcome.of(new Chain(), "--out", out, "--text", text, mode);
  }

  private List<String> ownFiles() throws IOException {
    try (Stream<Path> all = Files.walk(out)) {
      return all.filter(path -> !foreign.has(path) && !Files.isDirectory(path))
          .map(path -> out.relativize(path).toString())
          .toList();
    }
  }

  /** Makes every manifest what the first format had: the names at the top, and no header. */
  private void downgrade() throws IOException {
    try (Stream<Path> all = Files.walk(out)) {
      for (Path manifest : all.filter(path -> path.endsWith("_myrmex")).toList()) {
        Files.write(
            manifest,
            Files.readAllLines(manifest).stream()
                .skip(1)
                .map(line -> line.replaceAll("/.*", ""))
                .distinct()
                .toList());
      }
    }
  }

  private void assertHoldsOnly(String text) throws IOException {
    List<String> tables =
        List.of(
            "table/part-00000-of-00001.csv.gz", "stage/" + text + "/part-00000-of-00001.csv.gz");
    List<String> expected = new ArrayList<>(tables);
    for (String marker : List.of("_myrmex", "_SUCCESS", "summary.json")) {
      expected.addAll(List.of(marker, "stage/" + marker));
    }
    expected.add("_command");
    assertThat(ownFiles()).containsExactlyInAnyOrderElementsOf(expected);
    tables.forEach(table -> assertThat(out.resolve(table)).hasContent(text));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aCommandMayBeKilledAtAnyPoint(int seed) throws IOException {
    int changes = 0;
    for (boolean killed = true; killed; changes++) {
      out = folder.resolve("out" + changes);
      foreign = new ForeignFiles(1000L * seed + changes, folder.resolve("elsewhere"));
      chain("old", "--overwrite").assertSucceeded();
      if (seed == 2) {
        downgrade();
      }
      foreign.scatter(out);
      Chain dying = new Chain();
      dying.setConf(DyingFileSystem.after(changes + 1));
      killed = Outcome.of(dying, "--out", out, "--text=new", "--overwrite").exitCode() != 0;
      foreign.assertUnchanged("a kill at " + changes);

      foreign.scatter(out);
      String next = (seed + changes) % 2 == 0 ? "--resume" : "--overwrite";
      // Before the killed command has recorded its options, the folder holds only the old run.
      if (chain("new", next).err().contains("holds another run: --text was old")) {
        chain("new", "--overwrite").assertSucceeded();
      }
      foreign.assertUnchanged(next + " at " + changes);
      assertHoldsOnly("new");
    }
    assertThat(changes).isGreaterThan(25);
  }

  @Test
  void anAppendThatIsKilledAtAnyPointKeepsItsEarlierFiles() throws IOException {
    int changes = 0;
    for (boolean killed = true; killed; changes++) {
      out = folder.resolve("out" + changes);
      foreign = new ForeignFiles(changes, folder.resolve("elsewhere"));
      Outcome.of(new Appender(), "--out", out, "--text=a").assertSucceeded();
      Outcome.of(new Appender(), "--out", out, "--text=b").assertSucceeded();
      foreign.scatter(out);

      Appender dying = new Appender();
      dying.setConf(DyingFileSystem.after(changes + 1));
      killed = Outcome.of(dying, "--out", out, "--text=c").exitCode() != 0;
      Outcome.of(new Appender(), "--out", out, "--text=d").assertSucceeded();

      foreign.assertUnchanged("a kill at " + changes);
      assertThat(ownFiles())
          .filteredOn(file -> file.contains("table/"))
          .containsExactlyInAnyOrder("table/a", "table/d", "stage/table/a", "stage/table/d");
    }
    assertThat(changes).isGreaterThan(25);
    myrmex("clean", out).assertSucceeded();
    assertThat(ownFiles()).containsExactly("_myrmex");
  }

  @Test
  void aMoveThatTheFirstFormatBeganIsFinished() throws IOException {
    Path target = out;
    out = folder.resolve("new");
    chain("new", "--overwrite").assertSucceeded();
    downgrade();
    Path fresh = out;
    out = target;
    chain("old", "--overwrite").assertSucceeded();
    downgrade();
    Path staged = Files.move(fresh, out.resolve("_staging-00000000-0000-0000-0000-000000000000"));
    Files.move(staged.resolve("_myrmex"), staged.resolve("_ready"));
    Files.delete(staged.resolve("_SUCCESS"));
    Files.delete(out.resolve("_SUCCESS"));
    FileUtils.deleteDirectory(out.resolve("stage").toFile());
    Files.move(staged.resolve("stage"), out.resolve("stage"));
    foreign = new ForeignFiles(5, folder.resolve("elsewhere"));
    foreign.scatter(out);

    assertThat(chain("new", "--resume").err()).contains("already complete");

    foreign.assertUnchanged("the move");
    assertHoldsOnly("new");
  }

  private Path log(int job) throws IOException {
    return Files.writeString(
        folder.resolve(job + ".swf"), job + " 0 0 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n");
  }

  private Object[] read(String command, Path log, Path into, String mode) {
    Object[] always = {command, "--format=swf", "--input", log, "--out", into, mode};
    return command.equals("run") ? ArrayUtils.add(always, "--skip=cluster") : always;
  }

  private void amongForeignFiles(int exitCode, Object... command) throws IOException {
    foreign.scatter(out);
    Outcome outcome = myrmex(command);
    assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(exitCode);
    foreign.assertUnchanged(List.of(command));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyCommandLeavesThemAloneAndReadsNone(int seed) throws IOException {
    foreign = new ForeignFiles(seed, folder.resolve("elsewhere"));
    Path tables = out.resolve("ingest");
    myrmex(read("run", log(1), out, "--overwrite")).assertSucceeded();
    if (seed == 2) {
      downgrade();
    }
    Path copy = tables.resolve("swf_jobs.bak");
    FileUtils.copyDirectory(tables.resolve("swf_jobs").toFile(), copy.toFile());
    foreign.keep(Files.writeString(tables.resolve("swf_jobs/part-00077.parquet"), "mine"));

    amongForeignFiles(0, "report", out);
    amongForeignFiles(0, read("run", log(2), out, "--append"));
    amongForeignFiles(0, "report", tables);
    amongForeignFiles(0, read("ingest", log(3), tables, "--append"));
    assertThat(Outcome.text(tables, "/tables/job_runs")).isEqualTo("3");
    Path bad = Files.writeString(folder.resolve("bad.swf"), "no log\n");
    amongForeignFiles(2, read("run", bad, out, "--overwrite"));
    Object[] again = read("run", log(4), out, "--overwrite");
    amongForeignFiles(0, again);
    assertThat(Outcome.text(tables, "/tables/job_runs")).isEqualTo("1");
    amongForeignFiles(0, read("run", folder.resolve("4.swf"), out, "--resume"));
    amongForeignFiles(0, "clean", out);
    assertThat(ownFiles())
        .containsExactlyInAnyOrder("_myrmex", "ingest/swf_jobs.bak/part-00000.parquet");
    amongForeignFiles(0, again);
  }

  @Test
  void theApplicationsDropAnEarlierForecastAndNothingElse() throws IOException {
    foreign = new ForeignFiles(6, folder.resolve("elsewhere"));
    myrmex(read("ingest", log(1), out.resolve("ingest"), "--overwrite")).assertSucceeded();
    Path forecast = out.resolve("forecast");
    Outcome.of(new Chain(), "--out", forecast, "--text=old").assertSucceeded();
    foreign.keep(Files.writeString(forecast.resolve("notes.txt"), "mine"));

    amongForeignFiles(
        0,
        "workflow",
        "run",
        "--app=../workflows/apps/day",
        "-Dformat=swf",
        "-Dlog=" + log(2),
        "-Dresults=" + out,
        "-Depochs=0",
        "-DsearchTime=100ms",
        "--out",
        folder.resolve("state"));

    assertThat(ownFiles())
        .filteredOn(file -> file.startsWith("forecast/"))
        .containsExactly("forecast/_myrmex");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("from 2 files,")
        .doesNotContain("It has not finished");
    Outcome.of(new Chain(), "--out", forecast, "--text=new").assertSucceeded();
    foreign.assertUnchanged("the next forecast");
  }
}
