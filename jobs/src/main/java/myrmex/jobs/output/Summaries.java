package myrmex.jobs.output;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import myrmex.jobs.engine.Paths;
import myrmex.report.SummaryFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads the {@code summary.json} of output folders. */
public final class Summaries {
  private Summaries() {}

  /** Empty if the folder has none, or another program's. */
  public static Optional<SummaryFile> in(Path folder, Configuration conf) throws IOException {
    Path file = new Path(folder, SummaryFile.NAME);
    FileSystem fs = file.getFileSystem(conf);
    if (!fs.exists(file) || !fs.getFileStatus(file).isFile()) {
      return Optional.empty();
    }
    try (InputStream in = fs.open(file)) {
      return SummaryFile.read(in, Paths.display(file));
    }
  }

  /** Whether the folder has a summary which says that its data is synthetic. */
  public static boolean saySynthetic(Path folder, Configuration conf) throws IOException {
    return in(folder, conf).map(SummaryFile::synthetic).orElse(false);
  }
}
