package myrmex.queue.policy;

/** The policies that Myrmex brings. */
public enum BuiltInPolicy {
  FCFS("fcfs"),
  EASY("easy"),
  CONSERVATIVE("conservative"),
  EASY_PLUS_PLUS("easy++"),
  FAIR_SHARE("fair-share"),
  COLONY("colony");

  private final String label;

  BuiltInPolicy(String label) {
    this.label = label;
  }

  /** A new instance. Only the colony has settings. */
  public Policy create(ColonySettings settings) {
    return switch (this) {
      case FCFS -> new FirstComeFirstServed();
      case EASY -> new Easy();
      case CONSERVATIVE -> new Conservative();
      case EASY_PLUS_PLUS -> new EasyPlusPlus();
      case FAIR_SHARE -> new FairShare();
      case COLONY -> new ColonyPolicy(settings);
    };
  }

  /** As users spell it. */
  @Override
  public String toString() {
    return label;
  }
}
