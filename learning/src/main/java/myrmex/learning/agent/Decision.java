package myrmex.learning.agent;

import java.util.List;

/** The kinds of choice that the agent makes. Each has a Q-network of its own. */
public enum Decision {
  /** Which server a part of a job goes to. */
  PLACEMENT(PlacementInputs.NAMES),
  /** Whether one more spare server is worth keeping awake, or waking. */
  POOL(PoolValues.NAMES),
  /** Where the supply temperature moves. */
  SUPPLY(SupplyChoice.NAMES);

  private final int inputs;

  Decision(List<String> names) {
    this.inputs = names.size();
  }

  public int inputs() {
    return inputs;
  }
}
