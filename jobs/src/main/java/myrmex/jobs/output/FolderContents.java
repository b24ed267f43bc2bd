package myrmex.jobs.output;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import myrmex.etl.table.DatasetManifest;
import myrmex.jobs.engine.Paths;
import myrmex.report.SummaryFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * A checksum of what a command's input folders and globs hold: the summary and the manifest of a
 * result, and otherwise the name, size and date of each file.
 */
final class FolderContents {
  private final Configuration conf;
  private final String out;
  private final CRC32 checksum = new CRC32();

  private FolderContents(Path out, Configuration conf) throws IOException {
    this.conf = conf;
    this.out = Paths.resolved(out, conf);
  }

  /** Leaves out the output folder, which may lie in an input. */
  static String of(List<Path> inputs, Path out, Configuration conf) throws IOException {
    FolderContents contents = new FolderContents(out, conf);
    for (Path input : Paths.withMatches(inputs, conf)) {
      FileSystem fs = input.getFileSystem(conf);
      if (fs.exists(input) && (!inputs.contains(input) || fs.getFileStatus(input).isDirectory())) {
        contents.add(fs, fs.getFileStatus(input));
      }
    }
    return Long.toHexString(contents.checksum.getValue());
  }

  private void add(FileSystem fs, FileStatus entry) throws IOException {
    Path path = entry.getPath();
    if (!entry.isDirectory()) {
      add(path.getName() + "/" + entry.getLen() + "/" + entry.getModificationTime());
      return;
    }
    if (Paths.resolved(path, conf).equals(out)) {
      return;
    }
    FileStatus[] children;
    try {
      children = fs.listStatus(path, child -> !Paths.isHidden(child.getName()));
    } catch (AccessDeniedException | AccessControlException e) {
      return; // The stage names the folder, if it needs it.
    }
    Optional<SummaryFile> summary = Summaries.in(path, conf);
    if (summary.isPresent()) {
      add(summary.get().toString());
      // Other values can give the same summary. The manifest has the checksums of the logs.
      Path manifest = new Path(path, DatasetManifest.FILE);
      if (fs.exists(manifest)) {
        try (InputStream in = fs.open(manifest)) {
          checksum.update(in.readAllBytes());
        }
      }
      return;
    }
    Arrays.sort(children);
    for (FileStatus child : children) {
      add(fs, child);
    }
  }

  private void add(String text) {
    checksum.update(text.getBytes(StandardCharsets.UTF_8));
  }
}
