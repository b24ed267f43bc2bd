package myrmex.jobs.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.report.Skipped;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

class OutputFolderTest {
  /** Writes one empty file, and then fails if told to. */
  @Command(name = "touch")
  static final class Touch extends StageTool {
    @Option(names = "--file")
    String file = "result";

    @Option(names = "--fail")
    boolean fail;

    @Option(names = "--input")
    List<org.apache.hadoop.fs.Path> inputs = new ArrayList<>();

    Runnable meanwhile = () -> {};

    @Override
    protected Stage stage(Engine engine) {
      return workspace -> {
        workspace
            .fileSystem()
            .create(new org.apache.hadoop.fs.Path(workspace.folder(), file))
            .close();
        workspace.fileSystem().mkdirs(workspace.scratch());
        meanwhile.run();
        if (fail) {
          throw new IOException("the disk is full");
        }
        return new Skipped("touch", "a test");
      };
    }

    @Override
    protected List<org.apache.hadoop.fs.Path> inputs() {
      return inputs;
    }
  }

  @TempDir private Path folder;
  private Path out;

  @BeforeEach
  void nameOutput() {
    out = folder.resolve("out");
  }

  private Outcome touch(Object... options) {
    List<Object> args = new ArrayList<>(List.of("--out", out));
    args.addAll(List.of(options));
    return Outcome.of(new Touch(), args.toArray());
  }

  private void assertHolds(String... names) {
    assertThat(out.toFile().list()).containsExactlyInAnyOrder(names);
  }

  @Test
  void aResultIsWholeAndHoldsNothingTemporary() throws IOException {
    touch().assertSucceeded();
    assertHolds("result", "summary.json", "_command", "_myrmex", "_SUCCESS");
    assertThat(Outcome.summary(out).get("format_version").asInt()).isEqualTo(1);
  }

  @Test
  void aFailureLeavesTheFolderAsItWas() throws IOException {
    Outcome failed = touch("--fail");
    assertThat(failed.exitCode()).isEqualTo(1);
    assertThat(failed.err()).isEqualToIgnoringNewLines("myrmex: the disk is full");
    assertThat(out).doesNotExist();

    Files.createDirectory(out);
    touch("--fail");
    assertHolds();

    touch().assertSucceeded();
    touch("--overwrite", "--file", "other", "--fail");
    assertHolds("result", "summary.json", "_command", "_myrmex", "_SUCCESS");
  }

  @Test
  void overwriteReplacesWhatMyrmexWroteAndNothingElse() throws IOException {
    touch().assertSucceeded();
    Files.writeString(out.resolve("notes"), "mine");
    touch().assertRefused("holds an earlier result", "--overwrite");
    touch("--overwrite", "--file", "notes").assertRefused("notes is in the way");
    touch("--overwrite", "--file", "other").assertSucceeded();
    assertHolds("other", "notes", "summary.json", "_command", "_myrmex", "_SUCCESS");
    assertThat(out.resolve("notes")).hasContent("mine");
  }

  @Test
  void someoneElsesFolderOrFileIsNeverTouched() throws IOException {
    Files.writeString(out, "mine");
    touch("--overwrite").assertRefused("is a file");
    Files.delete(out);
    Files.writeString(Files.createDirectory(out).resolve("summary.json"), "{}");
    touch("--overwrite").assertRefused("files that Myrmex did not write");
    assertHolds("summary.json");
  }

  @Test
  void overwriteRefusesToDeleteItsOwnInput() throws IOException {
    touch().assertSucceeded();
    Path link = Files.createSymbolicLink(folder.resolve("link"), out);
    for (Path input : List.of(out, link.resolve("result"), folder.resolve("o*/res*"))) {
      touch("--overwrite", "--input", input).assertRefused("would delete the input");
    }
  }

  @Test
  void anInputIsKnownThroughLinksAndFoldersAboveIt() throws IOException {
    touch("--file", "table/part").assertSucceeded();
    Path files = Files.createDirectories(folder.resolve("files/deep"));
    Files.createSymbolicLink(files.resolve("log"), out.resolve("table/part"));
    Path folders = Files.createDirectory(folder.resolve("folders"));
    Files.createSymbolicLink(folders.resolve("logs"), out.resolve("table"));
    Path chained = Files.createDirectory(folder.resolve("chained"));
    Files.createSymbolicLink(chained.resolve("more"), files);
    for (Path input : List.of(files.getParent(), files.resolve("l*"), folders, chained)) {
      touch("--overwrite", "--input", input).assertRefused("would delete the input");
    }
    Outcome.myrmex("ingest", "--format=pbs", "--input", folder, "--out", out, "--overwrite")
        .assertRefused("would delete the input");
    assertThat(out.resolve("table/part")).exists();
  }

  @Test
  void anInputThatSurvivesMayLieInTheOutputOrAroundIt() throws IOException {
    touch("--file", "table/part").assertSucceeded();
    Path inside = Files.writeString(out.resolve("table/log"), "mine");
    touch("--overwrite", "--input", inside, "--input", folder).assertSucceeded();
    assertThat(out.resolve("table").toFile().list()).containsExactly("log");
  }

  @Test
  void tablesInsideTheInputAreNotReadAsLogs() throws IOException {
    Files.writeString(folder.resolve("a.swf"), "1 0 0 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n");
    Object[] command = {"ingest", "--format=swf", "--input", folder, "--out", out, "--overwrite"};
    Outcome.myrmex(command).assertSucceeded();
    String first = Files.readString(out.resolve("summary.json"));
    Outcome.myrmex(command).assertSucceeded();
    assertThat(out.resolve("summary.json")).hasContent(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "table/part", "summary.json", "_SUCCESS", "_myrmex.lock"})
  void aLinkInThePlaceOfAFileIsNeitherReplacedNorFollowed(String name) throws IOException {
    touch("--file", "table/part").assertSucceeded();
    Path link = out.resolve(name);
    Path target = folder.resolve("target");
    if (Files.exists(link)) {
      Files.move(link, target);
    }
    Files.createSymbolicLink(link, target);
    touch("--overwrite", "--file", "table/part").assertRefused(name + " is in the way");
    assertThat(link).isSymbolicLink();
    assertThat(out.resolve("table/part")).exists();
  }

  @Test
  void aNamesakeInsideAFolderStopsTheMoveBeforeItBegins() throws IOException {
    touch("--file", "table/old").assertSucceeded();
    Path own = Files.writeString(out.resolve("table/new"), "mine");
    touch("--overwrite", "--file", "table/new").assertRefused("table/new is in the way");
    assertThat(own).hasContent("mine");
    assertThat(out.resolve("table/old")).exists();
    assertHolds("table", "summary.json", "_command", "_myrmex", "_SUCCESS");
  }

  @Test
  void aSecondWriterIsRefusedAndTheFirstFinishes() {
    List<Outcome> others = new ArrayList<>();
    Touch first = new Touch();
    first.meanwhile =
        () ->
            others.addAll(
                List.of(
                    touch(),
                    touch("--overwrite"),
                    touch("--resume"),
                    Outcome.myrmex("report", out),
                    Outcome.myrmex("clean", out)));
    Outcome.of(first, "--out", out).assertSucceeded();
    assertThat(others)
        .hasSize(5)
        .allSatisfy(other -> other.assertRefused("another command is writing"));
    assertHolds("result", "summary.json", "_command", "_myrmex", "_SUCCESS");
  }

  @Test
  void aChainAndACommandInOneOfItsStagesKeepApart() {
    Object[] chain = {"--out", out, "--text=a", "--overwrite"};
    Outcome.of(new ForeignFilesTest.Chain(), chain).assertSucceeded();
    List<Outcome> others = new ArrayList<>();
    Touch inner = new Touch();
    inner.meanwhile = () -> others.add(Outcome.of(new ForeignFilesTest.Chain(), chain));
    Outcome.of(inner, "--out", out.resolve("stage"), "--overwrite").assertSucceeded();
    others.get(0).assertRefused("another command is writing " + out.resolve("stage"));
  }

  @Test
  void cleanTakesAResultWithItsFolder() throws IOException {
    touch("--file", "table/part").assertSucceeded();
    Outcome.myrmex("clean", folder).assertRefused("holds no result");
    Outcome.myrmex("clean", out).assertSucceeded();
    assertThat(out).doesNotExist();
  }

  @Test
  void resumeLeavesAFinishedResultAloneAndRefusesAnotherCommand() throws IOException {
    touch("--resume").assertSucceeded();
    Files.writeString(out.resolve("result"), "as it was");
    Outcome again = touch("--resume");
    again.assertSucceeded();
    assertThat(again.err()).contains("already complete");
    touch("--resume", "--file", "other").assertRefused("holds another run: --file was not given");
    assertThat(out.resolve("result")).hasContent("as it was");
  }

  @Test
  void resumeDoesNotPassOffTheResultOfAnEarlierInput() throws IOException {
    Path input = Files.createFile(folder.resolve("input"));
    touch("--input", input).assertSucceeded();
    Files.setLastModifiedTime(input, FileTime.fromMillis(0));
    touch("--input", input, "--resume").assertRefused("the date of its input files was");
  }

  @Test
  void whatAKilledRunLeftIsNamedAndThenCleared() throws IOException {
    Files.createDirectories(out.resolve("_staging-00000000-0000-0000-0000-000000000000/half"));
    Files.createFile(out.resolve("_myrmex"));
    touch().assertRefused("holds an unfinished run");
    touch("--overwrite").assertSucceeded();
    assertHolds("result", "summary.json", "_command", "_myrmex", "_SUCCESS");
  }
}
