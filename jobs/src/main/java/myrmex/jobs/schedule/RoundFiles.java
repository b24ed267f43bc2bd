package myrmex.jobs.schedule;

import java.io.BufferedInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import myrmex.colony.Harvest;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;

/**
 * How a round's driver and tasks pass things to each other: files in one folder, and the shuffle.
 */
record RoundFiles(Path folder, Configuration conf) {
  static final String TERRAIN = "terrain";
  static final String NEST = "nest";
  static final String ROUND = "round";
  private static final String FOLDER = "myrmex.schedule.folder";

  @FunctionalInterface
  interface Writer {
    void writeTo(DataOutput out) throws IOException;
  }

  @FunctionalInterface
  interface Reader<T> {
    T readFrom(DataInput in) throws IOException;
  }

  /** The files that {@link #announce} named. */
  static RoundFiles of(Configuration conf) {
    return new RoundFiles(Paths.fromText(conf.getRaw(FOLDER)), conf);
  }

  void announce(Configuration jobConf) {
    jobConf.set(FOLDER, Paths.textOf(folder));
  }

  void write(String name, Writer writer) throws IOException {
    try (DataOutputStream out = folder.getFileSystem(conf).create(new Path(folder, name))) {
      writer.writeTo(out);
    }
  }

  <T> T read(String name, Reader<T> reader) throws IOException {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(folder.getFileSystem(conf).open(new Path(folder, name))))) {
      return reader.readFrom(in);
    }
  }

  static BytesWritable encode(Harvest harvest) throws IOException {
    DataOutputBuffer buffer = new DataOutputBuffer();
    harvest.writeTo(buffer);
    return new BytesWritable(buffer.getData(), buffer.getLength());
  }

  static Harvest decode(BytesWritable bytes) throws IOException {
    DataInputBuffer buffer = new DataInputBuffer();
    buffer.reset(bytes.getBytes(), bytes.getLength());
    return Harvest.readFrom(buffer);
  }
}
