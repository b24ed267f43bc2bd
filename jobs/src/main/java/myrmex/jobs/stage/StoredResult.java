package myrmex.jobs.stage;

import java.io.IOException;
import java.io.InputStream;
import myrmex.core.BadInputException;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.Paths;
import myrmex.report.ResultFiles;
import myrmex.report.SummaryFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The output folder of a stage that has finished.
 *
 * @param name its path below the report's folder
 */
public record StoredResult(String name, Path folder, SummaryFile summary, Configuration conf)
    implements ResultFiles {
  /** See {@link SummaryFile#as}. */
  public <R extends Record> R as(Class<R> type) {
    return summary.as(type);
  }

  public Dataset tables() {
    return new Dataset(conf, folder);
  }

  @Override
  public String command() {
    return summary.command();
  }

  @Override
  public boolean has(String file) throws IOException {
    return folder.getFileSystem(conf).exists(new Path(folder, file));
  }

  @Override
  public String nameOf(String file) {
    return Paths.display(new Path(folder, file));
  }

  @Override
  public InputStream open(String file) throws IOException {
    if (!has(file)) {
      throw new BadInputException(nameOf(file) + " is missing; run " + command() + " again.");
    }
    return folder.getFileSystem(conf).open(new Path(folder, file));
  }
}
