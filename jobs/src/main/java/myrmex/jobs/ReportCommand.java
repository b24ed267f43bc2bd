package myrmex.jobs;

import java.io.IOException;
import java.util.concurrent.Callable;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.AddedFile;
import myrmex.report.ConsoleTable;
import myrmex.report.Page;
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
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The --out of any command, or a folder of several.")
  private Path given;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Configuration conf = new Configuration(getConf());
    Engine.usePlainLocalFiles(conf);
    FileSystem fs = given.getFileSystem(conf);
    Path folder = fs.makeQualified(given);
    String name = Paths.display(folder);
    if (!fs.exists(folder) || fs.getFileStatus(folder).isFile()) {
      throw new BadInputException(
          name + " is not a folder; give the one that was a command's --out.");
    }
    Path file = new Path(folder, Page.FILE);
    new AddedFile(fs, file, start -> start.contains(Page.MARK))
        .write(() -> Myrmex.reports().pageOf(folder, name, conf));
    new ConsoleTable().row("report", Paths.display(file)).print(spec.commandLine().getOut());
    return 0;
  }
}
