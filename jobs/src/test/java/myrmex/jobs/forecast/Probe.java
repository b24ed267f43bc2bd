package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Workspace;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;

/** Runs a part of a stage in a workspace of its own. */
@Command(name = "probe")
final class Probe extends StageTool {
  interface Part<T> {
    T run(Workspace workspace) throws IOException, InterruptedException;
  }

  record Done(boolean done) implements Result {
    @Override
    public String command() {
      return "probe";
    }

    @Override
    public void describe(ConsoleTable table) {}
  }

  private final Stage stage;

  private Probe(Stage stage) {
    this.stage = stage;
  }

  static <T> T of(java.nio.file.Path out, Part<T> part) {
    List<T> found = new ArrayList<>();
    Outcome.of(new Probe(workspace -> new Done(found.add(part.run(workspace)))), "--out", out)
        .assertSucceeded();
    return found.get(0);
  }

  @Override
  protected Stage stage(Engine engine) {
    return stage;
  }

  @Override
  protected List<Path> inputs() {
    return List.of();
  }
}
