package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.SplittableRandom;

/**
 * How bold an island is, which follows from how its generations have fared.
 *
 * @param generations how many lie behind it
 * @param ambition the share of the gap that ants set out to close; it rises while they succeed
 * @param caution how many times temperatures are halved; it rises while ants come home far worse
 *     than they set out, and falls below 0 while they come home just as they were
 */
record Mood(int generations, double ambition, double caution) {
  static final Mood FIRST = new Mood(0, 0.95, 0);

  private static final double USUAL_AMBITION = 0.3;

  /** A generation has strayed if its best gap is this many times the incumbent's. */
  private static final double STRAYED = 1.5;

  private static final double MOST_CAUTION = 8;
  private static final double RECOVERY = 0.25;
  private static final double RESTLESSNESS = 0.5;

  /** The first generations are too short to say anything about their settings. */
  private static final int WARM_UP = 5;

  private static final double USUAL_BONUS = 0.4;
  private static final double MOST_HALVINGS = 2.5;

  /** The gaps are those of the generation's best ant and of the incumbent before it. */
  Mood after(boolean reachedTarget, double antsGap, double incumbentsGap) {
    double aimedAt = reachedTarget ? 1 : USUAL_AMBITION;
    double wanted = Math.signum(caution) * Math.max(0, Math.abs(caution) - RECOVERY);
    if (antsGap > STRAYED * incumbentsGap) {
      wanted = caution + 1;
    } else if (antsGap == incumbentsGap) {
      wanted = caution - RESTLESSNESS;
    }
    return new Mood(
        generations + 1,
        generations == 0 ? USUAL_AMBITION : (ambition + aimedAt) / 2,
        Math.max(-MOST_CAUTION, Math.min(MOST_CAUTION, wanted)));
  }

  /**
   * In an auction, ambition is how hard the trails pull, and caution how many times the bonus is
   * halved. Instances differ in what suits them, so settings stay while they find better schedules
   * and are drawn anew when they do not.
   */
  Mood afterAuction(boolean improved, SplittableRandom random) {
    if (improved || generations < WARM_UP) {
      return new Mood(generations + 1, ambition, caution);
    }
    double halvings = random.nextDouble() < USUAL_BONUS ? 0 : random.nextDouble(-1, MOST_HALVINGS);
    return new Mood(generations + 1, random.nextDouble(), halvings);
  }

  Mood withCautionOf(Mood other) {
    return new Mood(generations, ambition, other.caution);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(generations);
    out.writeDouble(ambition);
    out.writeDouble(caution);
  }

  static Mood readFrom(DataInput in) throws IOException {
    return new Mood(in.readInt(), in.readDouble(), in.readDouble());
  }
}
