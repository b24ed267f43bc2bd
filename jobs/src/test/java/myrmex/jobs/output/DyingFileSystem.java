package myrmex.jobs.output;

import java.io.File;
import java.io.IOException;
import java.util.List;
import myrmex.jobs.engine.PlainLocalFileSystem;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The local disk for a command that is killed: after so many changes, it makes no more. */
public final class DyingFileSystem extends FilterFileSystem {
  private int changes;

  public DyingFileSystem() {
    super(new PlainLocalFileSystem());
  }

  public static Configuration after(int changes) {
    Configuration conf = new Configuration();
    conf.set("fs.file.impl", DyingFileSystem.class.getName());
    conf.setInt("dying.after", changes);
    return conf;
  }

  /**
   * The options of a command that dies as it renames a file to a path that matches this pattern.
   *
   * @param marker a new file, by which the command's other instances of this class learn of that
   */
  public static List<String> optionsToDieAt(String pattern, File marker) {
    return List.of(
        "-Dfs.file.impl=" + DyingFileSystem.class.getName(),
        "-Ddying.at=" + pattern,
        "-Ddying.marker=" + marker);
  }

  private File marker() {
    return new File(getConf().get("dying.marker", ""));
  }

  private void change() throws IOException {
    if (changes++ >= getConf().getInt("dying.after", Integer.MAX_VALUE) || marker().isFile()) {
      throw new IOException("killed");
    }
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (to.toString().matches(getConf().get("dying.at", ""))) {
      marker().createNewFile();
    }
    change();
    return super.rename(from, to);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    change();
    return super.delete(path, recursive);
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replication,
      long block,
      Progressable progress)
      throws IOException {
    change();
    return super.create(file, permission, overwrite, buffer, replication, block, progress);
  }
}
