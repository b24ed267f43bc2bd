package myrmex.jobs.stage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.etl.table.Manifest;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.OwnFiles;
import myrmex.jobs.output.Summaries;
import myrmex.report.SummaryFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Finds the results in a folder and below it. What lies in a stage's own folder is that stage's.
 */
final class ResultSearch {
  private static final int DEEPEST = 3;

  private final List<String> commands;
  private final Configuration conf;
  private final FileSystem fs;
  private final List<StoredResult> finished = new ArrayList<>();
  private final List<String> unfinished = new ArrayList<>();

  ResultSearch(Path folder, List<Chapter> chapters, Configuration conf) throws IOException {
    this.commands = chapters.stream().map(Chapter::command).toList();
    this.conf = conf;
    this.fs = folder.getFileSystem(conf);
    visit("", folder, 0);
  }

  List<StoredResult> finished() {
    return finished;
  }

  /** The paths below the folder of those that were stopped midway. */
  List<String> unfinished() {
    return unfinished;
  }

  private void visit(String name, Path folder, int depth) throws IOException {
    Optional<SummaryFile> summary = Summaries.in(folder, conf);
    boolean whole = fs.exists(new Path(folder, OwnFiles.SUCCESS));
    if (summary.isPresent() && commands.contains(summary.get().command())) {
      summary.get().requireReadable();
      if (whole) {
        finished.add(new StoredResult(name, folder, summary.get(), conf));
      } else {
        unfinished.add(name);
      }
    } else if (depth > 0
        && summary.isEmpty()
        && !whole
        && Manifest.in(fs, folder).filter(manifest -> !manifest.isCleaned()).isPresent()) {
      unfinished.add(name);
    } else if (depth < DEEPEST) {
      for (FileStatus entry : fs.listStatus(folder, path -> !Paths.isHidden(path.getName()))) {
        if (entry.isDirectory()) {
          String own = entry.getPath().getName();
          visit(name.isEmpty() ? own : name + "/" + own, entry.getPath(), depth + 1);
        }
      }
    }
  }
}
