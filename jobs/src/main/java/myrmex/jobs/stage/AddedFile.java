package myrmex.jobs.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file that is made from a finished result, and goes when that is replaced. */
public final class AddedFile {
  private AddedFile() {}

  /** It appears whole, in place of an earlier one. */
  public static void write(FileSystem fs, Path file, byte[] contents) throws IOException {
    Path manifest = new Path(file.getParent(), OutputFolder.MANIFEST);
    if (fs.exists(manifest)) {
      String listed;
      try (InputStream in = fs.open(manifest)) {
        listed = new String(in.readAllBytes(), UTF_8);
      }
      if (listed.lines().noneMatch(file.getName()::equals)) {
        replace(fs, manifest, (listed + file.getName() + "\n").getBytes(UTF_8));
      }
    }
    replace(fs, file, contents);
  }

  private static void replace(FileSystem fs, Path file, byte[] contents) throws IOException {
    Path draft = new Path(file.getParent(), "_draft-" + UUID.randomUUID());
    try {
      try (OutputStream out = fs.create(draft)) {
        out.write(contents);
      }
      // A local disk renames over a file, and HDFS does not.
      if (!fs.rename(draft, file) && !(fs.delete(file, false) && fs.rename(draft, file))) {
        throw new IOException("cannot write " + Paths.display(file));
      }
    } finally {
      fs.delete(draft, false);
    }
  }
}
