package myrmex.colony;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import myrmex.colony.makespan.AdaptiveParameters;
import myrmex.colony.makespan.Snapshot;
import myrmex.colony.rounds.TimelineSearch;
import myrmex.colony.search.Progress;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Standing;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.EnumUtils;

/**
 * The stored form of a {@link Checkpoint}: a magic number, the format version, the fields in
 * big-endian order, and a CRC-32. The magic number tells the search for an assignment, whose
 * version 2 added the task prices and the bound at the end, from the search for a timeline.
 */
final class CheckpointFormat {
  private static final long MAGIC = 0x4d79726d65784350L; // "MyrmexCP"
  private static final long TIMELINE_MAGIC = 0x4d79726d6578544cL; // "MyrmexTL"

  private CheckpointFormat() {}

  static void write(Checkpoint checkpoint, OutputStream stream) throws IOException {
    CheckedOutputStream checked =
        new CheckedOutputStream(new BufferedOutputStream(stream), new CRC32());
    DataOutputStream out = new DataOutputStream(checked);
    boolean assignment = checkpoint.isOfAssignment();
    out.writeLong(assignment ? MAGIC : TIMELINE_MAGIC);
    out.writeInt(formatOf(assignment).current());
    out.writeLong(checkpoint.fingerprint);
    if (assignment) {
      write(out, checkpoint.snapshotFor(checkpoint.fingerprint));
    } else {
      write(out, checkpoint.stateFor(checkpoint.fingerprint));
    }
    out.writeLong(checked.getChecksum().getValue());
    out.flush();
  }

  private static FormatVersion formatOf(boolean assignment) {
    return assignment ? FormatVersion.CHECKPOINT : FormatVersion.TIMELINE;
  }

  private static void write(DataOutputStream out, TimelineSearch.State state) throws IOException {
    Standing standing = state.standing();
    write(out, standing.best().assignment());
    ByteBuffer starts = ByteBuffer.allocate(Double.BYTES * standing.best().tasks());
    starts.asDoubleBuffer().put(standing.best().starts());
    write(out, starts);
    out.writeDouble(standing.value());
    out.writeDouble(standing.bound().value());
    out.writeUTF(standing.bound().source().name());
    write(out, standing.trails());
    write(out, state.progress());
  }

  private static void write(DataOutputStream out, Snapshot snapshot) throws IOException {
    out.writeBoolean(snapshot.forCost());
    write(out, snapshot.start());
    write(out, snapshot.best());
    write(out, snapshot.progress());
    write(out, snapshot.memory());
    LowerBound bound = snapshot.bound();
    out.writeBoolean(bound != null);
    if (bound != null) {
      out.writeDouble(bound.value());
      out.writeUTF(bound.source().name());
      out.writeDouble(bound.certified());
      write(out, bound.taskPrices(), out::writeLong);
    }
  }

  private static void write(DataOutputStream out, Progress progress) throws IOException {
    out.writeUTF(progress.device());
    out.writeDouble(progress.seconds());
    out.writeLong(progress.steps());
    out.writeInt(progress.rounds());
    write(
        out,
        progress.history(),
        found -> {
          out.writeDouble(found.seconds());
          out.writeDouble(found.value());
        });
  }

  private static void write(DataOutputStream out, Snapshot.Memory memory) throws IOException {
    write(out, memory.elite(), machineOf -> write(out, machineOf));
    write(out, memory.task());
    write(out, memory.machine());
    write(out, memory.pheromone());
    out.writeInt(memory.parameters().generations());
    out.writeDouble(memory.parameters().intensity());
    out.writeDouble(memory.parameters().halvings());
    write(out, memory.taskPrices());
  }

  private static void write(DataOutputStream out, int[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
    bytes.asIntBuffer().put(values);
    write(out, bytes);
  }

  private static void write(DataOutputStream out, float[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length);
    bytes.asFloatBuffer().put(values);
    write(out, bytes);
  }

  /** An array starts with its length in bytes. */
  private static void write(DataOutputStream out, ByteBuffer bytes) throws IOException {
    out.writeInt(bytes.capacity());
    out.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
  }

  /** A list starts with its number of items. */
  private static <T> void write(DataOutputStream out, List<T> items, IOConsumer<T> writer)
      throws IOException {
    out.writeInt(items.size());
    for (T item : items) {
      writer.accept(item);
    }
  }

  static Checkpoint read(InputStream stream, String file) throws IOException {
    CheckedInputStream checked =
        new CheckedInputStream(new BufferedInputStream(stream), new CRC32());
    DataInputStream in = new DataInputStream(checked);
    String damaged = file + " is not a whole checkpoint; start the search again.";
    try {
      long magic = in.readLong();
      if (magic != MAGIC && magic != TIMELINE_MAGIC) {
        throw new BadInputException(damaged);
      }
      int version = in.readInt();
      formatOf(magic == MAGIC).requireReadable(file, version);
      long fingerprint = in.readLong();
      Checkpoint checkpoint =
          magic == MAGIC
              ? new Checkpoint(fingerprint, readSnapshot(in, version))
              : new Checkpoint(fingerprint, readState(in));
      if (checked.getChecksum().getValue() != in.readLong()) {
        throw new BadInputException(damaged);
      }
      return checkpoint;
    } catch (EOFException | UTFDataFormatException e) {
      throw new BadInputException(damaged, e);
    }
  }

  private static Snapshot readSnapshot(DataInputStream in, int version) throws IOException {
    return new Snapshot(
        in.readBoolean(),
        readInts(in),
        readInts(in),
        readProgress(in),
        readMemory(in, version),
        version > 1 && in.readBoolean() ? readBound(in) : null);
  }

  private static TimelineSearch.State readState(DataInputStream in) throws IOException {
    int[] machineOf = readInts(in);
    ByteBuffer bytes = readArray(in);
    if (bytes.capacity() != (long) Double.BYTES * machineOf.length) {
      throw new EOFException("a task has no start");
    }
    double[] starts = new double[machineOf.length];
    bytes.asDoubleBuffer().get(starts);
    return new TimelineSearch.State(
        new Standing(
            new Timeline(machineOf, starts),
            in.readDouble(),
            new Bound(in.readDouble(), readSource(in)),
            readFloats(in)),
        readProgress(in));
  }

  private static Progress readProgress(DataInputStream in) throws IOException {
    return new Progress(
        in.readUTF(),
        in.readDouble(),
        in.readLong(),
        in.readInt(),
        readList(in, () -> new Improvement(in.readDouble(), in.readDouble())));
  }

  private static Snapshot.Memory readMemory(DataInputStream in, int version) throws IOException {
    return new Snapshot.Memory(
        readList(in, () -> readInts(in)),
        readInts(in),
        readInts(in),
        readFloats(in),
        new AdaptiveParameters(in.readInt(), in.readDouble(), in.readDouble()),
        version > 1 ? readInts(in) : new int[0]);
  }

  private static LowerBound readBound(DataInputStream in) throws IOException {
    return new LowerBound(
        in.readDouble(), readSource(in), in.readDouble(), readList(in, in::readLong));
  }

  private static LowerBound.Source readSource(DataInputStream in) throws IOException {
    LowerBound.Source source = EnumUtils.getEnum(LowerBound.Source.class, in.readUTF());
    if (source == null) {
      throw new UTFDataFormatException("unknown source of a bound");
    }
    return source;
  }

  private static <T> List<T> readList(DataInputStream in, IOSupplier<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(reader.get());
    }
    return List.copyOf(items);
  }

  private static int[] readInts(DataInputStream in) throws IOException {
    ByteBuffer bytes = readArray(in);
    int[] values = new int[bytes.capacity() / Integer.BYTES];
    bytes.asIntBuffer().get(values);
    return values;
  }

  private static float[] readFloats(DataInputStream in) throws IOException {
    ByteBuffer bytes = readArray(in);
    float[] values = new float[bytes.capacity() / Float.BYTES];
    bytes.asFloatBuffer().get(values);
    return values;
  }

  /** {@code readNBytes} allocates as data arrives, so a damaged length cannot exhaust the heap. */
  private static ByteBuffer readArray(DataInputStream in) throws IOException {
    return ByteBuffer.wrap(in.readNBytes(Math.max(0, in.readInt())));
  }
}
