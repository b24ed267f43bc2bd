package myrmex.workflows.flow;

import java.io.IOException;
import java.util.List;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.XmlElement;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Carries out the resolved commands of an {@code fs} action or a {@code prepare}.
 *
 * @param recovering whether a killed runner may already have done some, so that a move may lack its
 *     source
 */
record FileCommands(Configuration conf, boolean recovering) {
  /** The path itself if it exists, and otherwise what it matches as a glob. */
  static List<Path> matches(FileSystem fs, Path path) throws IOException {
    if (fs.exists(path)) {
      return List.of(path);
    }
    FileStatus[] found = fs.globStatus(path);
    return found == null ? List.of() : List.of(FileUtil.stat2Paths(found));
  }

  AttemptResult run(List<XmlElement> commands) {
    for (XmlElement command : commands) {
      try {
        run(command);
      } catch (IOException | IllegalArgumentException e) {
        return AttemptResult.failed(1, command.name() + ": " + e.getMessage());
      }
    }
    return AttemptResult.SUCCEEDED;
  }

  private void run(XmlElement command) throws IOException {
    Path given = command.path(command.attribute(command.name().equals("move") ? "source" : "path"));
    FileSystem fs = given.getFileSystem(conf);
    Path path = fs.makeQualified(given);
    switch (command.name()) {
      case "mkdir" -> require(fs.mkdirs(path), path, "cannot be made");
      case "touchz" -> {
        require(
            !fs.exists(path)
                || (fs.getFileStatus(path).isFile() && fs.getFileStatus(path).getLen() == 0),
            path,
            "is not an empty file");
        fs.create(path).close();
      }
      case "delete" -> {
        for (Path match : matches(fs, path)) {
          require(
              match.depth() > (fs.getUri().getScheme().equals("file") ? 1 : 0),
              match,
              "is at the top of its file system; is a variable empty?");
          require(fs.delete(match, true), match, "cannot be deleted");
        }
      }
      case "move" -> move(fs, path, command.path(command.attribute("target")));
      default -> {
        List<Path> found = matches(fs, path);
        require(!found.isEmpty(), path, "does not exist");
        for (Path match : found) {
          chmod(fs, match, command, true);
        }
      }
    }
  }

  /** As on HDFS, which never replaces a file, and moves into a folder that exists. */
  private void move(FileSystem fs, Path source, Path target) throws IOException {
    List<Path> found = matches(fs, source);
    require(recovering || !found.isEmpty(), source, "does not exist");
    boolean into = fs.exists(target) && fs.getFileStatus(target).isDirectory();
    require(into || found.size() <= 1, target, "is not a folder, and several files would go there");
    for (Path match : found) {
      Path to = into ? new Path(target, new Path(null, null, match.getName())) : target;
      require(!fs.exists(to), to, "exists already");
      require(fs.rename(match, to), match, "cannot be moved to " + AppFile.nameOf(to));
    }
  }

  private static void chmod(FileSystem fs, Path path, XmlElement command, boolean top)
      throws IOException {
    String typed = command.attribute("permissions");
    require(
        typed.matches("[0-7]{3}|-([r-][w-][x-]){3}"),
        path,
        "needs permissions such as 755 or -rwxr-xr-x");
    boolean deeper =
        !command.attribute("dir-files").equals("false")
            && (top || command.find("recursive").isPresent());
    if (deeper && fs.getFileStatus(path).isDirectory()) {
      for (FileStatus entry : fs.listStatus(path)) {
        chmod(fs, entry.getPath(), command, false);
      }
    }
    fs.setPermission(
        path, typed.length() == 3 ? new FsPermission(typed) : FsPermission.valueOf(typed));
  }

  private static void require(boolean holds, Path path, String otherwise) throws IOException {
    if (!holds) {
      throw new IOException(AppFile.nameOf(path) + " " + otherwise);
    }
  }
}
