package myrmex.jobs.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.AddedFile;
import myrmex.jobs.stage.Paths;
import myrmex.jobs.stage.Summary;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code report} command. */
@Command(
    name = "report",
    description = "Writes DIR/report.html: one page on every result in DIR and below it.",
    footer = {"%nExample:", "  myrmex report result"})
public final class ReportCommand extends Configured implements Callable<Integer> {
  private static final int MARK_WITHIN_BYTES = 1024;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The --out of any command, or a folder of several.")
  private Path given;

  @Override
  public Integer call() throws IOException {
    Configuration conf = new Configuration(getConf());
    Engine.usePlainLocalFiles(conf);
    FileSystem fs = given.getFileSystem(conf);
    Path folder = fs.makeQualified(given);
    String name = Paths.display(folder);
    if (!fs.exists(folder) || fs.getFileStatus(folder).isFile()) {
      throw new BadInputException(
          name + " is not a folder; give the one that was a command's --out.");
    }
    Path file = new Path(folder, Report.FILE);
    if (fs.exists(file) && !isReport(fs, file)) {
      throw new BadInputException(
          Paths.display(file) + " is in the way, and Myrmex did not write it. Move it.");
    }
    AddedFile.write(fs, file, Report.pageOf(folder, name, conf));
    new Summary("report").show("report", Paths.display(file)).print(spec.commandLine().getOut());
    return 0;
  }

  private static boolean isReport(FileSystem fs, Path file) throws IOException {
    if (!fs.getFileStatus(file).isFile()) {
      return false;
    }
    try (InputStream in = fs.open(file)) {
      return new String(in.readNBytes(MARK_WITHIN_BYTES), UTF_8).contains(Report.MARK);
    }
  }
}
