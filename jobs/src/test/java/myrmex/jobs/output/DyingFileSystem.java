package myrmex.jobs.output;

import java.io.IOException;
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

  private void change() throws IOException {
    if (changes++ >= getConf().getInt("dying.after", 0)) {
      throw new IOException("killed");
    }
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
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
