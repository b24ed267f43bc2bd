package myrmex.jobs.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.Engine;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    @Override
    protected Stage stage(Engine engine) {
      return workspace -> {
        workspace
            .fileSystem()
            .create(new org.apache.hadoop.fs.Path(workspace.folder(), file))
            .close();
        workspace.fileSystem().mkdirs(workspace.scratch());
        if (fail) {
          throw new IOException("the disk is full");
        }
        return new Summary("touch");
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
    Files.createDirectories(out.resolve("_staging-1/half"));
    Files.createFile(out.resolve("_myrmex"));
    touch().assertRefused("holds an unfinished run");
    touch("--overwrite").assertSucceeded();
    assertHolds("result", "summary.json", "_command", "_myrmex", "_SUCCESS");
  }
}
