package myrmex.jobs.stage;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import myrmex.jobs.engine.Engine;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Tool;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A stage as a Hadoop {@link Tool}: it fills {@code --out}, wholly or not at all. */
public abstract class StageTool extends Configured implements Tool, Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the results: new or empty.")
  private Path out;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier result in DIR, once the new one is complete.")
  private boolean overwrite;

  protected StageTool() {
    super(new Configuration());
  }

  /** The stage that the options describe. Usage that can be refused at once is refused here. */
  protected abstract Stage stage(Engine engine) throws IOException;

  /** The paths that the stage reads, which {@code --overwrite} must leave alone. */
  protected abstract List<Path> inputs();

  @Override
  public final int run(String[] args) {
    return Terminal.standard().execute(this, getConf(), args);
  }

  @Override
  public final Integer call() throws IOException, InterruptedException {
    PrintWriter progress = spec.commandLine().getErr();
    try (Engine engine = new Engine(getConf(), progress)) {
      Stage stage = stage(engine);
      OutputFolder output = OutputFolder.claim(out, overwrite, inputs(), engine.conf());
      Summary summary;
      try {
        summary = new Workspace(engine, output, output.staging(), progress).fill(stage);
        HadoopLog.copyInto(output.fileSystem(), output.staging());
        output.publish();
      } catch (Throwable failure) {
        abandon(output, failure);
        throw failure;
      }
      summary.show("output", output.name()).print(spec.commandLine().getOut());
    }
    return 0;
  }

  private static void abandon(OutputFolder output, Throwable failure) {
    try {
      output.abandon();
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }
}
