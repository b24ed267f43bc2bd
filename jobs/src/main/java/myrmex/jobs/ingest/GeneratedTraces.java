package myrmex.jobs.ingest;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Tells a trace that {@code generate} wrote by the summary that lies beside its tables. */
final class GeneratedTraces {
  private GeneratedTraces() {}

  static boolean anyOf(List<Path> files, Configuration conf) throws IOException {
    List<Path> roots = files.stream().map(Path::getParent).map(Path::getParent).distinct().toList();
    for (Path root : roots) {
      if (root != null && isGenerated(new Path(root, "summary.json"), conf)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isGenerated(Path summary, Configuration conf) throws IOException {
    FileSystem fs = summary.getFileSystem(conf);
    if (!fs.exists(summary) || !fs.getFileStatus(summary).isFile()) {
      return false;
    }
    try (InputStream in = fs.open(summary)) {
      JsonNode json = new ObjectMapper().readTree(in);
      return json.path("command").asText().equals("generate") && json.path("synthetic").asBoolean();
    } catch (JacksonException someoneElses) {
      return false;
    }
  }
}
