package myrmex.queue.study;

import java.io.Serializable;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.replay.Replay;

/** A policy as it travels to a task. */
public sealed interface PolicyChoice extends Serializable permits PolicyChoice.BuiltIn, UserPolicy {
  /** As results spell it. */
  String name();

  /** Roughly how long it takes, as a multiple of EASY's time. */
  int effort();

  /** See {@link Replay#waits}. */
  double[] waitsIn(Replay replay) throws InterruptedException;

  /** One that Myrmex brings. */
  record BuiltIn(BuiltInPolicy policy, ColonySettings settings) implements PolicyChoice {
    @Override
    public String name() {
      return policy.toString();
    }

    @Override
    public int effort() {
      return switch (policy) {
        case COLONY -> 16;
        case CONSERVATIVE -> 4;
        default -> 1;
      };
    }

    @Override
    public double[] waitsIn(Replay replay) throws InterruptedException {
      return replay.waits(() -> policy.create(settings));
    }
  }
}
