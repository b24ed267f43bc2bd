package myrmex.learning.allocator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import myrmex.core.FormatVersion;
import myrmex.core.search.SearchState;
import myrmex.learning.ModelFile;

/**
 * A training run between two rounds.
 *
 * @param scenario its fingerprint, which changes with the model and the jobs
 * @param curve a point for each finished round
 * @param best the network of {@link #bestRound}
 */
public record TrainingState(long scenario, List<Point> curve, QNetwork latest, QNetwork best)
    implements SearchState {
  /** How a checkpoint is stored. */
  public static final ModelFile<TrainingState> FILE =
      new ModelFile<>(TrainingState.class, FormatVersion.POLICY_CHECKPOINT, "thermal train");

  /** The figures of a {@link TrainingRound.Outcome}. */
  public record Point(int transitions, double loss, double exploringReward, double reward)
      implements Serializable {}

  @Override
  public int rounds() {
    return curve.size();
  }

  /** The first round with the highest validation reward, from 0. */
  public int bestRound() {
    return bestRound(curve);
  }

  /** The same for any learning curve. */
  public static int bestRound(List<Point> curve) {
    return curve.indexOf(Collections.max(curve, Comparator.comparingDouble(Point::reward)));
  }

  public double bestReward() {
    return curve.get(bestRound()).reward();
  }

  /** The state one round later. */
  public TrainingState after(TrainingRound.Outcome round) {
    List<Point> longer = new ArrayList<>(curve);
    longer.add(
        new Point(round.transitions(), round.loss(), round.exploringReward(), round.reward()));
    boolean improved = curve.isEmpty() || round.reward() > bestReward();
    return new TrainingState(scenario, longer, round.network(), improved ? round.network() : best);
  }
}
