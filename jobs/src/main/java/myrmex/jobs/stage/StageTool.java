package myrmex.jobs.stage;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.launch.HadoopLog;
import myrmex.jobs.output.Invocation;
import myrmex.jobs.output.MovingInputs;
import myrmex.jobs.output.OutputFolder;
import myrmex.jobs.output.OutputFolder.Mode;
import myrmex.report.ConsoleTable;
import myrmex.report.Page;
import myrmex.report.Result;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ShutdownHookManager;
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

  @Option(
      names = "--resume",
      description = "Continue this command's unfinished run in DIR, from its last stage or round.")
  private boolean resume;

  protected StageTool() {
    super(new Configuration());
  }

  /** The stage that the options describe. Usage that can be refused at once is refused here. */
  protected abstract Stage stage(Engine engine) throws IOException;

  /** The paths that the stage reads, which {@code --overwrite} must leave alone. */
  protected abstract List<Path> inputs();

  /** How the report presents this command's results. Without a chapter it leaves them out. */
  public List<Chapter> chapters() {
    return List.of();
  }

  /** Whether the stage adds to an earlier result in {@code --out}. */
  protected boolean appends() {
    return false;
  }

  /**
   * Whether {@code --resume} may leave it to the stage to notice a changed input. Otherwise the run
   * starts again if an input has changed.
   */
  protected boolean checksInputOnResume() {
    return false;
  }

  /** Whether the user typed this option. */
  protected final boolean isGiven(String option) {
    return spec.commandLine().getParseResult().hasMatchedOption(option);
  }

  @Override
  public final int run(String[] args) {
    return Terminal.standard().execute(this, getConf(), args);
  }

  @Override
  public final Integer call() throws IOException, InterruptedException {
    if (overwrite && resume) {
      throw new BadInputException(
          "--overwrite starts again and --resume continues; give only one of them.");
    }
    if (appends() && (overwrite || resume)) {
      throw new BadInputException(
          "--append goes with neither --overwrite nor --resume. After a failure, just run it again.");
    }
    PrintWriter progress = spec.commandLine().getErr();
    Mode mode =
        resume ? Mode.RESUME : overwrite ? Mode.OVERWRITE : appends() ? Mode.APPEND : Mode.REFUSE;
    try (Engine engine = new Engine(getConf(), progress)) {
      Stage stage = stage(engine);
      engine.grantAccessTo(List.of(out));
      engine.grantAccessTo(inputs());
      Invocation invocation =
          Invocation.of(spec.commandLine().getParseResult(), inputs(), out, engine.conf());
      try (OutputFolder output = new OutputFolder(out, mode, engine.conf())) {
        if (output.prepare(invocation, inputs(), checksInputOnResume(), engine.conf())) {
          if (output.startsAgain()) {
            progress.println("The input has changed since the unfinished run, so it starts again.");
          }
          fill(output, stage, engine, progress);
        } else {
          progress.println(
              Paths.display(out) + " is already complete; there is nothing to resume.");
        }
      }
    }
    return 0;
  }

  private void fill(OutputFolder output, Stage stage, Engine engine, PrintWriter progress)
      throws IOException, InterruptedException {
    Runnable onInterrupt =
        () -> {
          progress.println(
              "myrmex: stopped. Run the command again"
                  + (appends() ? "." : " with --resume to continue."));
          progress.close(); // Tasks that lose their files next have nothing more to say.
          engine.close();
        };
    ShutdownHookManager.get().addShutdownHook(onInterrupt, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    try {
      produce(stage, engine, output, progress).print(spec.commandLine().getOut());
    } finally {
      if (!ShutdownHookManager.get().isShutdownInProgress()) {
        ShutdownHookManager.get().removeShutdownHook(onInterrupt);
      }
    }
  }

  private ConsoleTable produce(
      Stage stage, Engine engine, OutputFolder output, PrintWriter progress)
      throws IOException, InterruptedException {
    boolean filled = false;
    try {
      MovingInputs.refuse(inputs(), engine.conf());
      TimeRange range = TimeRangeOptions.rangeIn(spec.commandLine().getParseResult());
      Workspace workspace =
          new Workspace(engine, output, output.staging(), output.earlier(), range, progress);
      Result result = workspace.fill(stage);
      ConsoleTable table =
          ConsoleTable.of(result)
              .row("time range", workspace.summaryOf(result).timeRange().orElse(null));
      if (output.fileSystem().exists(new Path(output.staging(), Page.FILE))) {
        table.row("report", output.name() + "/" + Page.FILE);
      }
      HadoopLog.copyInto(output.fileSystem(), output.staging());
      filled = true;
      output.publish();
      return table.row("output", output.name());
    } catch (Throwable failure) {
      try {
        // Bad input would be just as bad the next time, but must not cost what an earlier run did.
        // A file that is in the way of a whole result can be moved.
        boolean worthless =
            (failure instanceof BadInputException && !filled)
                ? !output.isResumed()
                : !output.holdsProgress();
        if (worthless || output.appends()) {
          output.abandon();
        } else {
          progress.println("What was done so far is kept for --resume.");
        }
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }
}
