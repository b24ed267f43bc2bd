package myrmex.yarn;

import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * HDFS that halts the first attempt of a map task when it opens its input, and that of a reduce
 * task once it has begun a Parquet file. It leaves a file in {@code /deaths} for each.
 */
public final class FatalHdfs extends DistributedFileSystem {
  @Override
  public FSDataInputStream open(org.apache.hadoop.fs.Path file, int buffer) throws IOException {
    if (file.getName().endsWith(".gz") && isFirstAttemptOf("m")) {
      die();
    }
    return super.open(file, buffer);
  }

  @Override
  public FSDataOutputStream create(
      org.apache.hadoop.fs.Path file,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replication,
      long block,
      Progressable progress)
      throws IOException {
    FSDataOutputStream out =
        super.create(file, permission, overwrite, buffer, replication, block, progress);
    if (file.getName().endsWith(".parquet") && isFirstAttemptOf("r")) {
      out.writeBytes("PAR1 and no more");
      out.hsync();
      die();
    }
    return out;
  }

  /** A task's JVM has its attempt among its arguments. */
  private static String attempt() {
    return Stream.of(System.getProperty("sun.java.command").split(" ", -1))
        .filter(word -> word.startsWith("attempt_"))
        .findFirst()
        .orElse("");
  }

  private static boolean isFirstAttemptOf(String kind) {
    return attempt().endsWith("_" + kind + "_000000_0");
  }

  private void die() throws IOException {
    create(new org.apache.hadoop.fs.Path("/deaths/" + attempt())).close();
    Runtime.getRuntime().halt(137);
  }
}
