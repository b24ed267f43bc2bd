package myrmex.jobs.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file system as it really is. On a local disk, Hadoop takes a symbolic link for its target, and
 * does not list one whose target is missing.
 */
public record FileTree(FileSystem fs) {
  enum Kind {
    ABSENT,
    FILE,
    FOLDER,
    /** Such as a symbolic link. Myrmex makes none. */
    OTHER
  }

  /** A colon in the name is an ordinary character. */
  static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  static BadInputException inTheWay(Path path) {
    return new BadInputException(
        Paths.display(path) + " is in the way, and Myrmex did not write it. Move it.");
  }

  private boolean isLocal() {
    return fs.getUri().getScheme().equals("file");
  }

  private java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(fs.makeQualified(path).toUri().getPath());
  }

  Kind kindOf(Path path) throws IOException {
    try {
      return isLocal() ? kindOf(local(path)) : kindOf(fs.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Kind.ABSENT;
    }
  }

  private static Kind kindOf(java.nio.file.Path path) throws IOException {
    try {
      BasicFileAttributes found =
          Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return found.isRegularFile() ? Kind.FILE : found.isDirectory() ? Kind.FOLDER : Kind.OTHER;
    } catch (NoSuchFileException e) {
      return Kind.ABSENT;
    }
  }

  private static Kind kindOf(FileStatus found) {
    return found.isFile() ? Kind.FILE : found.isDirectory() ? Kind.FOLDER : Kind.OTHER;
  }

  /** What is in a folder, by name. Hadoop's checksums count as part of their files. */
  public Map<String, Kind> entries(Path folder) throws IOException {
    Map<String, Kind> entries = new TreeMap<>();
    if (!isLocal()) {
      for (FileStatus entry : fs.listStatus(folder)) {
        entries.put(entry.getPath().getName(), kindOf(entry));
      }
      return entries;
    }
    try (Stream<java.nio.file.Path> listed = Files.list(local(folder))) {
      for (java.nio.file.Path entry : listed.toList()) {
        entries.put(entry.getFileName().toString(), kindOf(entry));
      }
    }
    entries.keySet().stream()
        .filter(name -> entries.get(name) == Kind.FILE)
        .map(name -> "." + name + ".crc")
        .toList()
        .forEach(entries::remove);
    return entries;
  }

  /** Refuses anything but an empty file in the place of a marker, such as {@code _SUCCESS}. */
  void requireMarkerOrNothing(Path path) throws IOException {
    Kind kind = kindOf(path);
    try {
      if (kind != Kind.ABSENT && (kind != Kind.FILE || fs.getFileStatus(path).getLen() > 0)) {
        throw inTheWay(path);
      }
    } catch (FileNotFoundException justDeleted) {
      // By a command that was ending.
    }
  }

  public void write(Path file, byte[] contents) throws IOException {
    try (OutputStream out = fs.create(file)) {
      out.write(contents);
    }
  }

  void move(Path from, Path to) throws IOException {
    if (!fs.rename(from, to)) {
      throw new IOException("cannot move " + from.getName() + " to " + Paths.display(to));
    }
  }

  public void deleteFile(Path file) throws IOException {
    if (!fs.delete(file, false) && fs.exists(file)) {
      throw new IOException("cannot delete " + Paths.display(file));
    }
  }

  public void deleteIfEmpty(Path folder) throws IOException {
    if (kindOf(folder) == Kind.FOLDER && entries(folder).isEmpty()) {
      fs.delete(folder, false);
    }
  }
}
