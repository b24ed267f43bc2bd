package myrmex.jobs.engine;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** Paths as users type and read them. */
public final class Paths {
  private static final Pattern URI_START = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/.*");

  private Paths() {}

  /** A URI, or a path on the default file system, in which a colon is an ordinary character. */
  public static Path parse(String typed) {
    if (typed.isEmpty()) {
      throw new IllegalArgumentException("the path is empty");
    }
    return URI_START.matcher(typed).matches() ? new Path(typed) : new Path(null, null, typed);
  }

  /** A path for a message or a summary: local ones have no scheme. */
  public static String display(Path path) {
    URI uri = path.toUri();
    if (uri.getPath().isEmpty() && uri.getScheme() == null) {
      return ".";
    }
    return uri.getScheme() == null || uri.getScheme().equals("file")
        ? uri.getPath()
        : path.toString();
  }

  /** A path as it travels to a task. */
  public static String textOf(Path path) {
    return path.toUri().toString();
  }

  /** The path that {@link #textOf} was given. */
  public static Path fromText(String text) {
    return new Path(URI.create(text));
  }

  /**
   * Refuses a path that the user gave after this option, if nothing is there. Messages call it
   * {@code name}.
   */
  public static void requireExists(Path path, String name, String option, Configuration conf)
      throws IOException {
    if (!path.getFileSystem(conf).exists(path)) {
      throw new BadInputException(
          "%s does not exist; check the path after %s.".formatted(name, option));
    }
  }

  /** Hadoop's rule for the names of markers, logs and unfinished output. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** These paths, and whatever they match as globs. */
  public static List<Path> withMatches(List<Path> paths, Configuration conf) throws IOException {
    List<Path> all = new ArrayList<>(paths);
    for (Path path : paths) {
      FileSystem fs = path.getFileSystem(conf);
      if (!fs.exists(path)) {
        try {
          FileStatus[] matches = fs.globStatus(path);
          all.addAll(matches == null ? List.of() : List.of(FileUtil.stat2Paths(matches)));
        } catch (IOException | IllegalArgumentException notAGlob) {
          // It matches nothing, which the stage itself will report.
        }
      }
    }
    return all;
  }

  /** One spelling for each place, so that two paths can be compared. */
  public static String resolved(Path path, Configuration conf) throws IOException {
    Path qualified = path.getFileSystem(conf).makeQualified(path);
    return qualified.toUri().getScheme().equals("file")
        ? new File(qualified.toUri().getPath()).getCanonicalPath()
        : qualified.toString();
  }
}
