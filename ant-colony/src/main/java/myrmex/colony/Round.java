package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import myrmex.gpu.Device;

/** The orders that all islands get for one round. */
public final class Round {
  /**
   * What is known outside an island.
   *
   * @param bound no ant can score less
   * @param goodEnough a score at which there is nothing left to find
   * @param best of the best schedule, which ants may not have found
   */
  record Scores(long bound, long goodEnough, long best) {
    static final Scores NONE = new Scores(0, 0, Long.MAX_VALUE);
    static final Scores DONE = new Scores(0, 0, 0);
  }

  final long seed;
  final int number;
  final int rounds;
  final int islands;
  final Device device;

  /** How long the round may take; 0 for a budget in steps. */
  final long nanos;

  final long steps;
  final int ants;

  final Scores scores;

  Round(
      long seed,
      int number,
      int rounds,
      int islands,
      Device device,
      long nanos,
      long steps,
      int ants,
      Scores scores) {
    this.seed = seed;
    this.number = number;
    this.rounds = rounds;
    this.islands = islands;
    this.device = device;
    this.nanos = nanos;
    this.steps = steps;
    this.ants = ants;
    this.scores = scores;
  }

  /** Counted from 0. */
  public int number() {
    return number;
  }

  public int islands() {
    return islands;
  }

  /** Whether the round ends by the clock, so that its islands have to run at the same time. */
  public boolean isTimed() {
    return steps == 0;
  }

  /** Writes this for {@link #readFrom} of the same release. It is no format for storage. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(seed);
    out.writeInt(number);
    out.writeInt(rounds);
    out.writeInt(islands);
    out.writeUTF(device.name());
    out.writeLong(nanos);
    out.writeLong(steps);
    out.writeInt(ants);
    out.writeLong(scores.bound());
    out.writeLong(scores.goodEnough());
    out.writeLong(scores.best());
  }

  public static Round readFrom(DataInput in) throws IOException {
    return new Round(
        in.readLong(),
        in.readInt(),
        in.readInt(),
        in.readInt(),
        Device.valueOf(in.readUTF()),
        in.readLong(),
        in.readLong(),
        in.readInt(),
        new Scores(in.readLong(), in.readLong(), in.readLong()));
  }
}
