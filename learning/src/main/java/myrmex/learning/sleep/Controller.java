package myrmex.learning.sleep;

import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;

/**
 * A policy for one episode. The room decides when a job gets its cores, so no policy can drop one
 * or hold it back, except by giving it a server that has to wake.
 */
public interface Controller {
  /** How often {@link #tick} is called. */
  int TICK_S = 60;

  /** Gives a run all its cores. The room has enough. */
  void place(Servers servers, Run run);

  /**
   * Places a run in parts that are each as large as the emptiest server allows.
   *
   * @param choice for a part's cores, one of the servers that have room
   */
  static void inParts(Servers servers, Run run, IntUnaryOperator choice) {
    while (run.coresLeft() > 0) {
      int cores = Math.min(run.coresLeft(), servers.mostFreeCores());
      servers.allocate(run, choice.applyAsInt(cores), cores);
    }
  }

  /** After jobs have come or gone. */
  default void react(Servers servers) {}

  /** The time to put servers to sleep. */
  default void tick(Servers servers) {}

  /**
   * At each step of the {@link Heat}, the offset that the supply is to move toward. Without one,
   * the cooling is left alone.
   */
  default OptionalDouble supplyOffsetC(Servers servers) {
    return OptionalDouble.empty();
  }
}
