package myrmex.learning.forecast.training;

import java.io.Serializable;
import java.util.List;
import myrmex.learning.forecast.Network;

/**
 * A network, and its learning curve.
 *
 * @param errors on the validation part at the start, and after each epoch
 * @param bestEpoch the epoch that the network is from; 0 is the start
 */
public record TrainedNetwork(Network network, List<Errors> errors, int bestEpoch)
    implements Serializable {
  /**
   * The mean errors over all leads.
   *
   * @param loss the absolute error in units of each curve's own scale, which training minimises
   */
  public record Errors(double mae, double loss) implements Serializable {}

  public Errors best() {
    return errors.get(bestEpoch);
  }
}
