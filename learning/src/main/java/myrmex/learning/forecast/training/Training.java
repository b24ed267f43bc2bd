package myrmex.learning.forecast.training;

import java.io.Serializable;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.Curve;

/**
 * How long and how fast to train.
 *
 * @param epochs the parts of a training, after each of which the network is validated
 */
public record Training(int epochs, double learningRate, long seed) implements Serializable {
  /** A learning rate that suits the network. */
  public static final double USUAL_RATE = 0.008;

  /** An epoch reads a share of a set's origins between these numbers, or all if there are fewer. */
  private static final int FEWEST_PER_EPOCH = 60_000;

  private static final int MOST_PER_EPOCH = 100_000;
  private static final int POINTS_PER_ORIGIN = 32;

  /** Nearby origins share most of a long horizon, so more of them would teach it by heart. */
  private static final int ORIGINS_PER_WINDOW = 24;

  private static final int SMALL_SET = 6_000;

  /** Bounds the memory, at about 1 kB each. */
  private static final int MOST_ORIGINS = 300_000;

  /** The share of the work that is done when going on from an earlier model. */
  private static final double GOING_ON = 0.1;

  /** Its examples come from this share of each curve: the newest. */
  private static final double NEWEST = 0.1;

  /** The clusters' networks together get this share of the shared one's work. */
  private static final double FINE_TUNING = 0.2;

  /** The share of the learning rate for a network that is trained already. */
  private static final double TRAINED_RATE = 0.15;

  public Training {
    if (epochs < 1) {
      throw new BadInputException("--epochs is " + epochs + "; it must be at least 1.");
    }
    if (!(learningRate > 0 && learningRate < Double.POSITIVE_INFINITY)) {
      throw new BadInputException(
          "--learning-rate is " + learningRate + "; it must be a number above 0.");
    }
  }

  /**
   * The work on one training set.
   *
   * @param origins those that are read in all epochs together
   * @param newest the share of each curve's training part, at its end, that they come from
   */
  record Effort(int epochs, double origins, double newest, double learningRate, long seed)
      implements Serializable {
    /** How many different origins to draw. */
    int drawn() {
      return (int) Math.min(MOST_ORIGINS, Math.ceil(origins));
    }

    /** For a network that is trained already. */
    Effort goingOn() {
      return reduced(GOING_ON, NEWEST, TRAINED_RATE * learningRate);
    }

    /** For the network of a cluster with this share of the points. */
    Effort fineTuning(double share, double fullRate) {
      Effort all = reduced(FINE_TUNING, newest, TRAINED_RATE * fullRate);
      return new Effort(
          all.epochs, Math.min(1, share) * all.origins, newest, all.learningRate, seed);
    }

    private Effort reduced(double share, double from, double rate) {
      return new Effort((int) Math.ceil(share * epochs), share * origins, from, rate, seed);
    }
  }

  /** From random weights, on these curves. */
  Effort on(List<Curve> curves, int horizon) {
    long points = pointsOf(curves);
    long usual = Math.max(FEWEST_PER_EPOCH, Math.min(MOST_PER_EPOCH, points / POINTS_PER_ORIGIN));
    long distinct = Math.max(SMALL_SET, points * ORIGINS_PER_WINDOW / horizon);
    double perEpoch = (double) Math.min(points, Math.min(usual, distinct));
    return new Effort(epochs, epochs * perEpoch, 1, learningRate, seed);
  }

  static long pointsOf(List<Curve> curves) {
    return curves.stream().mapToLong(Curve::size).sum();
  }
}
