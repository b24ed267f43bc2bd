package myrmex.jobs.stage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads the class files of jars and folders, on any file system. */
public final class ClassFiles {
  private static final String SUFFIX = ".class";
  private static final int MOST_MIB = 64;

  private final Map<String, byte[]> classes = new HashMap<>();
  private int bytesLeft = MOST_MIB << 20;

  private ClassFiles() {}

  /** By their paths within the class path. As in Java's, the first of a name counts. */
  public static Map<String, byte[]> in(List<Path> classPath, Configuration conf)
      throws IOException {
    ClassFiles files = new ClassFiles();
    for (Path entry : classPath) {
      Paths.requireExists(entry, Paths.display(entry), "--classpath", conf);
      FileSystem fs = entry.getFileSystem(conf);
      boolean any =
          fs.getFileStatus(entry).isDirectory()
              ? files.addFolder(fs, entry, "")
              : files.addJar(fs, entry);
      if (!any) {
        throw new BadInputException(
            Paths.display(entry)
                + " holds no class; give --classpath a jar, or the folder of javac -d.");
      }
    }
    return files.classes;
  }

  private boolean addFolder(FileSystem fs, Path folder, String prefix) throws IOException {
    boolean any = false;
    for (FileStatus file : fs.listStatus(folder)) {
      String name = prefix + file.getPath().getName();
      if (file.isDirectory()) {
        any |= addFolder(fs, file.getPath(), name + "/");
      } else if (name.endsWith(SUFFIX)) {
        try (InputStream in = fs.open(file.getPath())) {
          add(name, in);
        }
        any = true;
      }
    }
    return any;
  }

  private boolean addJar(FileSystem fs, Path jar) throws IOException {
    boolean any = false;
    try (ZipInputStream in = new ZipInputStream(fs.open(jar))) {
      for (ZipEntry file = in.getNextEntry(); file != null; file = in.getNextEntry()) {
        if (file.getName().endsWith(SUFFIX)) {
          add(file.getName(), in);
          any = true;
        }
      }
    } catch (ZipException | EOFException e) {
      throw new BadInputException(
          Paths.display(jar) + " is damaged or cut off; build it again.", e);
    }
    return any;
  }

  private void add(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(bytesLeft + 1);
    bytesLeft -= bytes.length;
    if (bytesLeft < 0) {
      throw new BadInputException(
          "--classpath has over %d MiB of classes; give only those that yours needs."
              .formatted(MOST_MIB));
    }
    classes.putIfAbsent(name, bytes);
  }
}
