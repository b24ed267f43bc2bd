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
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import org.jspecify.annotations.Nullable;

/** A search after a finished round: all that it takes to go on from there. */
public final class Checkpoint {
  private static final long MAGIC = 0x4d79726d65784350L; // "MyrmexCP"

  /**
   * A nest's schedules, best first, its trails as (task, machine, level), and any price of each
   * task.
   */
  record Memory(
      List<int[]> elite, int[] task, int[] machine, float[] trail, Mood mood, int[] taskPrices) {}

  /** Of the problem and of the deadline. */
  final long fingerprint;

  /** Whether the search was lowering the cost, not the makespan. */
  final boolean forCost;

  final int[] start;
  final int[] best;
  final Effort effort;
  final Memory memory;

  /** On the makespan. Format version 1 has none. */
  final @Nullable LowerBound bound;

  Checkpoint(
      long fingerprint,
      boolean forCost,
      int[] start,
      int[] best,
      Effort effort,
      Memory memory,
      @Nullable LowerBound bound) {
    this.fingerprint = fingerprint;
    this.forCost = forCost;
    this.start = start;
    this.best = best;
    this.effort = effort;
    this.memory = memory;
    this.bound = bound;
  }

  /** A hash of every time and price, the same in every release. */
  static long fingerprint(Problem problem, double deadline) {
    long hash = mix(Double.doubleToLongBits(deadline), (double) problem.tasks());
    for (int machine = 0; machine < problem.machines(); machine++) {
      hash = mix(mix(hash, problem.typeOf(machine)), problem.price(machine));
    }
    for (int task = 0; task < problem.tasks(); task++) {
      for (int type = 0; type < problem.types(); type++) {
        hash = mix(hash, problem.timeOnType(task, type));
      }
    }
    return hash;
  }

  private static long mix(long hash, double value) {
    return Long.rotateLeft((hash ^ Double.doubleToLongBits(value)) * 0x9E3779B97F4A7C15L, 29);
  }

  /** How many rounds had finished. */
  public int rounds() {
    return effort.rounds();
  }

  /** Writes the checkpoint in a format that later releases read. The stream stays open. */
  public void writeTo(OutputStream stream) throws IOException {
    CheckedOutputStream checked =
        new CheckedOutputStream(new BufferedOutputStream(stream), new CRC32());
    DataOutputStream out = new DataOutputStream(checked);
    out.writeLong(MAGIC);
    out.writeInt(FormatVersion.CHECKPOINT.current());
    out.writeLong(fingerprint);
    out.writeBoolean(forCost);
    Wire.write(out, start);
    Wire.write(out, best);
    out.writeUTF(effort.device());
    out.writeDouble(effort.seconds());
    out.writeLong(effort.steps());
    out.writeInt(effort.rounds());
    Wire.write(
        out,
        effort.history(),
        found -> {
          out.writeDouble(found.seconds());
          out.writeDouble(found.value());
        });
    Wire.write(out, memory.elite(), assignment -> Wire.write(out, assignment));
    Wire.write(out, memory.task());
    Wire.write(out, memory.machine());
    Wire.write(out, memory.trail());
    memory.mood().writeTo(out);
    Wire.write(out, memory.taskPrices());
    out.writeBoolean(bound != null);
    if (bound != null) {
      bound.writeTo(out);
    }
    out.writeLong(checked.getChecksum().getValue());
    out.flush();
  }

  /**
   * Reads what {@link #writeTo} wrote.
   *
   * @param file how messages name the input
   */
  public static Checkpoint readFrom(InputStream stream, String file) throws IOException {
    CheckedInputStream checked =
        new CheckedInputStream(new BufferedInputStream(stream), new CRC32());
    DataInputStream in = new DataInputStream(checked);
    String damaged = file + " is not a whole checkpoint; start the search again.";
    try {
      if (in.readLong() != MAGIC) {
        throw new BadInputException(damaged);
      }
      int version = in.readInt();
      FormatVersion.CHECKPOINT.requireReadable(file, version);
      Checkpoint checkpoint =
          new Checkpoint(
              in.readLong(),
              in.readBoolean(),
              Wire.readInts(in),
              Wire.readInts(in),
              new Effort(
                  in.readUTF(),
                  in.readDouble(),
                  in.readLong(),
                  in.readInt(),
                  Wire.readList(in, () -> new Improvement(in.readDouble(), in.readDouble()))),
              new Memory(
                  Wire.readList(in, () -> Wire.readInts(in)),
                  Wire.readInts(in),
                  Wire.readInts(in),
                  Wire.readFloats(in),
                  Mood.readFrom(in),
                  version == 1 ? new int[0] : Wire.readInts(in)),
              version > 1 && in.readBoolean() ? LowerBound.readFrom(in) : null);
      if (checked.getChecksum().getValue() != in.readLong()) {
        throw new BadInputException(damaged);
      }
      return checkpoint;
    } catch (EOFException | UTFDataFormatException e) {
      throw new BadInputException(damaged, e);
    }
  }
}
