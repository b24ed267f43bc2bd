package myrmex.jobs.curves;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.report.SummaryFile;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where a command keeps its model in its output folder. A command of one word is also a stage of
 * run.
 */
public record StoredModel<M>(ModelFile<M> format, String file, String command) {
  public void write(M model, Workspace workspace) throws IOException {
    try (OutputStream out = workspace.fileSystem().create(new Path(workspace.folder(), file))) {
      format.write(model, out);
    }
  }

  /** Refuses a folder that is missing, or that of a stage which was skipped. */
  public static void requireResult(Path folder, String option, Workspace workspace)
      throws IOException {
    String name = workspace.nameOf(folder);
    Paths.requireExists(folder, name, option, workspace.conf());
    Optional<String> reason =
        Summaries.in(folder, workspace.conf()).flatMap(SummaryFile::reasonSkipped);
    if (reason.isPresent()) {
      throw new BadInputException(
          "%s has no result for %s, since that stage was skipped: %s."
              .formatted(name, option, reason.get()));
    }
  }

  /** Whether the folder has the model's file. */
  public boolean isIn(Path folder, Workspace workspace) throws IOException {
    Path path = new Path(folder, file);
    FileSystem fs = path.getFileSystem(workspace.conf());
    return fs.exists(path) && fs.getFileStatus(path).isFile();
  }

  /** Reads the model of a folder that the user gave after this option. */
  public M read(Path folder, String option, Workspace workspace) throws IOException {
    Path path = new Path(folder, file);
    FileSystem fs = path.getFileSystem(workspace.conf());
    String name = workspace.nameOf(folder);
    requireResult(folder, option, workspace);
    if (!isIn(folder, workspace)) {
      if (fs.exists(new Path(folder, "_myrmex")) && !fs.exists(new Path(folder, "_SUCCESS"))) {
        throw new BadInputException(
            name + " holds an unfinished run. Run its command again with --resume.");
      }

      throw new BadInputException(
          "%s has no %s. %s needs the folder in which %s made it%s."
              .formatted(
                  name,
                  file,
                  option,
                  command,
                  command.contains(" ") ? "" : "; in the output of run, that is " + command + "/"));
    }
    try (InputStream in = fs.open(path)) {
      return format.read(in, workspace.nameOf(path));
    }
  }
}
