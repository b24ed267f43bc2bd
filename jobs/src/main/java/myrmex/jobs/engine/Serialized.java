package myrmex.jobs.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;

/** Reads what another process of the same command wrote with Java's serialization. */
public final class Serialized {
  private Serialized() {}

  /**
   * Not by SerializationUtils, which is the cluster's and cannot see the job jar's classes. It
   * closes the stream.
   */
  public static <T> T read(InputStream bytes, Class<T> type) throws IOException {
    try (bytes;
        ObjectInputStream in = new ObjectInputStream(bytes)) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
