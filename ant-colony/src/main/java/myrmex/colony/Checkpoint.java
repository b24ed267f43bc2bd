package myrmex.colony;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import myrmex.colony.makespan.Snapshot;

/** A search after a finished round: all that it takes to go on from there. */
public final class Checkpoint {
  /** Of the problem and of the deadline. */
  final long fingerprint;

  final Snapshot snapshot;

  Checkpoint(long fingerprint, Snapshot snapshot) {
    this.fingerprint = fingerprint;
    this.snapshot = snapshot;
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
    return snapshot.progress().rounds();
  }

  /** Writes the checkpoint in a format that later releases read. The stream stays open. */
  public void writeTo(OutputStream stream) throws IOException {
    CheckpointFormat.write(this, stream);
  }

  /**
   * Reads what {@link #writeTo} wrote.
   *
   * @param file how messages name the input
   */
  public static Checkpoint readFrom(InputStream stream, String file) throws IOException {
    return CheckpointFormat.read(stream, file);
  }
}
