package myrmex.jobs.stage;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.TimeRange;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.TableFile;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.EngineTasks;
import myrmex.jobs.output.OutputFolder;
import myrmex.jobs.output.Summaries;
import myrmex.report.Result;
import myrmex.report.SummaryFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a running stage has: an engine, a folder to fill, and a place to report progress. */
public final class Workspace {
  private static final String SCRATCH = "_scratch";

  private final Engine engine;
  private final OutputFolder output;
  private final Path folder;
  private final Optional<Path> earlier;
  private final TimeRange range;
  private final PrintWriter progress;

  /** The inner stages that have failed or still run. A stage may succeed without one. */
  private final Set<Path> unfinished = new HashSet<>();

  Workspace(
      Engine engine,
      OutputFolder output,
      Path folder,
      Optional<Path> earlier,
      TimeRange range,
      PrintWriter progress) {
    this.earlier = earlier;
    this.engine = engine;
    this.output = output;
    this.folder = folder;
    this.range = range;
    this.progress = progress;
  }

  public Engine engine() {
    return engine;
  }

  /** Runs groups of numbered tasks. */
  public EngineTasks tasks() {
    return new EngineTasks(engine, scratch());
  }

  public Configuration conf() {
    return engine.conf();
  }

  /** The file system of {@link #folder()}. */
  public FileSystem fileSystem() {
    return output.fileSystem();
  }

  /** Where the stage writes. Its contents move to {@code --out} once the command has succeeded. */
  public Path folder() {
    return folder;
  }

  /** Under {@code --append}: the result that {@link #folder()} will replace, if there is one. */
  public Optional<Path> earlier() {
    return earlier;
  }

  /** Makes files of {@link #earlier()} part of the new result, where they lie. */
  public void keep(List<Path> files) {
    int prefix = earlier.map(root -> root.toUri().getPath().length() + 1).orElse(0);
    output.keep(
        folder, files.stream().map(file -> file.toUri().getPath().substring(prefix)).toList());
  }

  /** The tables in {@link #folder()}. */
  public Dataset tables() {
    return new Dataset(conf(), folder);
  }

  /** Starts a CSV file in {@link #folder()}. */
  public CsvOutput createCsv(String name, List<String> header) throws IOException {
    return new CsvOutput(
        fileSystem().create(new Path(folder, name)), header.toArray(String[]::new));
  }

  /** The file of a job's only reducer, which Hadoop numbers in the digits of that task's locale. */
  public Path reducerFileIn(Path jobOutput) throws IOException {
    return fileSystem()
        .listStatus(jobOutput, file -> file.getName().startsWith("part-"))[0]
        .getPath();
  }

  /** A folder that tasks can reach too. It is deleted when the stage ends. */
  public Path scratch() {
    return new Path(folder, SCRATCH);
  }

  /**
   * A folder that outlives a killed run, for {@code --resume}. It is deleted when the stage ends.
   */
  public Path checkpoints() {
    return new Path(folder, OutputFolder.CHECKPOINTS);
  }

  /** Whether {@code --resume} continues a run that format version 1 began. */
  public boolean continuesVersion1() {
    return output.continuesVersion1();
  }

  /** A path as the user will know it, for summaries and messages: also one that has yet to move. */
  public String nameOf(Path path) {
    return output.finalName(path);
  }

  /** Tells the user, on standard error, what is going on. */
  public void progress(String line) {
    progress.println(line);
  }

  /** The folder that {@link #runStage} fills for a stage of this name. */
  public Path folderOf(String stage) {
    return new Path(folder, stage);
  }

  /** Runs a stage in a folder of its own, which ends up as if that stage had been run alone. */
  public Result runStage(String name, Stage stage) throws IOException, InterruptedException {
    Workspace inner =
        new Workspace(
            engine,
            output,
            folderOf(name),
            earlier.map(root -> new Path(root, name)),
            TimeRange.ALL,
            progress);
    if (output.isSealed(inner.folder)) {
      return Summaries.in(inner.folder, conf())
          .orElseThrow(
              () ->
                  new BadInputException(
                      nameOf(inner.folder)
                          + " has lost its summary. Start again with --overwrite."));
    }
    output.begin(inner.folder);
    unfinished.add(inner.folder);
    Result result = inner.fill(stage);
    unfinished.remove(inner.folder);
    output.seal(inner.folder);
    return result;
  }

  /** Only some stages of a chain are limited in time, so those record their range themselves. */
  SummaryFile summaryOf(Result result) {
    return SummaryFile.of(result, range);
  }

  Result fill(Stage stage) throws IOException, InterruptedException {
    output.clearLeftovers(folder);
    Result result = stage.run(this);
    for (Path givenUp : unfinished) {
      fileSystem().delete(givenUp, true);
    }
    fileSystem().delete(scratch(), true);
    if (!tables().owns(DatasetManifest.FILE)) {
      List<TableFile> files = tables().allFiles();
      if (!files.isEmpty()) {
        tables().writeManifest(files);
      }
    }
    try (OutputStream out = fileSystem().create(new Path(folder, SummaryFile.NAME))) {
      summaryOf(result).writeTo(out);
    }
    fileSystem().delete(checkpoints(), true);
    return result;
  }
}
