package myrmex.etl.ingest;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import myrmex.core.BadInputException;
import myrmex.etl.table.Manifest;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * Finds the files that a path or a glob stands for. Hadoop's own listing would split a path at its
 * commas, stumble over colons, and take the brackets in a real name for a pattern.
 */
public final class InputListing {
  private final FileSystem fs;
  private final Function<Path, String> names;

  InputListing(FileSystem fs, Function<Path, String> names) {
    this.fs = fs;
    this.names = names;
  }

  /** Hadoop's rule for markers, logs and unfinished output. */
  public static boolean isHidden(Path path) {
    return path.getName().startsWith("_") || path.getName().startsWith(".");
  }

  /** Every file at or below {@code input}, except hidden ones that it does not name itself. */
  List<InputFile> filesOf(Path input) throws IOException {
    List<FileStatus> matches = expand(fs.makeQualified(input));
    if (matches.isEmpty()) {
      throw new BadInputException(
          names.apply(input) + ": no such file or folder. Check the path given to --input.");
    }
    List<InputFile> files = new ArrayList<>();
    for (FileStatus match : matches) {
      collect(match, files);
    }
    return files.stream().distinct().sorted(Comparator.comparing(InputFile::name)).toList();
  }

  /** A path that exists means itself. Only a part that does not is read as a pattern. */
  private List<FileStatus> expand(Path pattern) throws IOException {
    if (fs.exists(pattern)) {
      return List.of(fs.getFileStatus(pattern));
    }
    List<FileStatus> matches = new ArrayList<>();
    GlobFilter glob = globOf(pattern);
    for (FileStatus parent : expand(Objects.requireNonNull(pattern.getParent()))) {
      for (FileStatus child : children(parent)) {
        Path path = child.getPath();
        if (path.getName().equals(pattern.getName())
            || (glob.accept(path) && (!isHidden(path) || isHidden(pattern)))) {
          matches.add(child);
        }
      }
    }
    return matches;
  }

  private GlobFilter globOf(Path pattern) {
    try {
      return new GlobFilter(pattern.getName());
    } catch (IOException e) {
      throw new BadInputException(
          names.apply(pattern) + ": no such file or folder, and not a valid glob.", e);
    }
  }

  private void collect(FileStatus entry, List<InputFile> files) throws IOException {
    if (!entry.isDirectory()) {
      files.add(
          new InputFile(
              entry.getPath(),
              names.apply(entry.getPath()),
              entry.getLen(),
              entry.getModificationTime()));
    }
    for (FileStatus child : children(entry)) {
      if (!isHidden(child.getPath()) && !holdsTables(child)) {
        collect(child, files);
      }
    }
  }

  /** The output of an ingest or a run may lie inside its input, and is no part of it. */
  private boolean holdsTables(FileStatus entry) throws IOException {
    return entry.isDirectory()
        && Manifest.in(fs, entry.getPath())
            .filter(
                result ->
                    result.lists(RejectedLines.FOLDER + "/")
                        || (result.lists("ingest/") && !result.lists("generate/")))
            .isPresent();
  }

  private List<FileStatus> children(FileStatus entry) throws IOException {
    try {
      return entry.isDirectory() ? List.of(fs.listStatus(entry.getPath())) : List.of();
    } catch (AccessDeniedException | AccessControlException e) {
      throw new BadInputException(
          names.apply(entry.getPath()) + " cannot be listed. Check its permissions.", e);
    }
  }
}
