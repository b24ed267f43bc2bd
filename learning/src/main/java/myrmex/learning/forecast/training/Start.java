package myrmex.learning.forecast.training;

import java.io.Serializable;
import java.util.List;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.Network;
import myrmex.learning.forecast.RecursiveForecaster;
import myrmex.learning.forecast.Trees;
import org.jspecify.annotations.Nullable;

/**
 * What a training goes on from.
 *
 * @param lstm a one-step network of format version 1. It has no head, so the training is a full
 *     one.
 */
public record Start(
    @Nullable Network network, @Nullable Lstm lstm, Trees trees, long fullyTrainedOn)
    implements Serializable {
  /** Random weights. */
  public static final Start NOTHING = new Start(null, null, new Trees(List.of()), 0);

  /** From a model with the same inputs. */
  public static Start of(Forecaster earlier) {
    return earlier instanceof DirectForecaster direct
        ? new Start(direct.shared(), null, direct.baselines().boosting(), direct.fullyTrainedOn())
        : of(((RecursiveForecaster) earlier).shared());
  }

  static Start of(Lstm lstm) {
    return new Start(null, lstm, NOTHING.trees, 0);
  }

  static Start of(Network network) {
    return new Start(network, null, NOTHING.trees, 0);
  }

  /** Whether a short training will do. After the history has doubled there is too much to learn. */
  boolean suffices(long points) {
    return network != null && points <= 2 * fullyTrainedOn;
  }

  void applyTo(Dl4jNetwork fresh) {
    if (network != null) {
      fresh.setWeights(network);
    } else if (lstm != null) {
      fresh.setLstm(lstm);
    }
  }
}
