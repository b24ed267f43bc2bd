package myrmex.jobs.engine;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * An object on its way between the driver and a task, as a file in Java's serialization. That is
 * safe to rely on because both ends are the same jar.
 */
public final class SerializedFile {
  private SerializedFile() {}

  /** The file has its name only once it is whole. */
  public static void write(Serializable value, Path file, Configuration conf) throws IOException {
    new TaskAttempt(conf, 1)
        .writeWhole(
            file,
            draft -> {
              try (OutputStream out =
                  new BufferedOutputStream(draft.getFileSystem(conf).create(draft))) {
                SerializationUtils.serialize(value, out);
              }
            });
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Each caller knows what was written.
  public static <T> T read(Path file, Configuration conf) throws IOException {
    try (InputStream in = new BufferedInputStream(file.getFileSystem(conf).open(file))) {
      return SerializationUtils.deserialize(in);
    }
  }
}
