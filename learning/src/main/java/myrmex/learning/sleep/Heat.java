package myrmex.learning.sleep;

import java.util.Arrays;

/**
 * The power, the temperatures and the cooling of a room. A server's figures follow its load at
 * once. Racks and the supply change at each {@link #step}.
 */
public final class Heat {
  /** The time from one step to the next. */
  public static final int STEP_S = 300;

  private final Site site;
  private final SteadyStates steady;
  private final int[] rackOf;
  private final int[] rackSize;
  private final double[] rackLoad;
  private final double[] overhead;
  private final double[] load;
  private final double[] watts;
  private final double[] baseTempC;
  private final boolean[] asleep;
  private final double warmestOffsetC;
  private final double offsetStepC;
  private final double degreesPerC;
  private double offsetC;
  private double coolingFactor;
  private double itW;
  private double coolingAtNoOffsetW;
  private double itJ;
  private double coolingJ;
  private int awake;

  /** All servers are awake and idle. */
  Heat(Site site, double offsetC) {
    this.offsetC = offsetC;
    this.coolingFactor = site.coolingFactor(offsetC);
    int servers = site.servers();
    this.site = site;
    this.steady = new SteadyStates(site);
    this.rackOf = site.slots().stream().mapToInt(Site.Slot::rack).toArray();
    this.rackSize = new int[Arrays.stream(rackOf).max().orElseThrow() + 1];
    Arrays.stream(rackOf).forEach(rack -> rackSize[rack]++);
    this.rackLoad = new double[rackSize.length];
    this.overhead = new double[rackSize.length];
    this.load = new double[servers];
    this.watts = new double[servers];
    this.baseTempC = new double[servers];
    this.asleep = new boolean[servers];
    this.awake = servers;
    this.warmestOffsetC = site.warmestOffsetC();
    this.offsetStepC = site.assumed().supplyStepC();
    this.degreesPerC = site.inlet().degreesPerC();
    step();
  }

  SteadyStates steady() {
    return steady;
  }

  /** How far the supply is above that of the telemetry. */
  public double offsetC() {
    return offsetC;
  }

  /** The highest offset that the inlets and the servers that are awake allow. */
  public double ceilingC() {
    double ceiling = warmestOffsetC;
    for (int server = 0; server < asleep.length; server++) {
      if (!asleep[server] && steady.ceilingC(server) < ceiling) {
        ceiling = steady.ceilingC(server);
      }
    }
    return ceiling;
  }

  public double load(int server) {
    return load[server];
  }

  /** The watts that one watt of this server takes, with its cooling. */
  private double withCooling(int server) {
    return 1 + overhead[rackOf[server]] * coolingFactor;
  }

  public double powerW(int server) {
    return watts[server];
  }

  /** That of the inlet, for a server that sleeps. */
  public double tempC(int server) {
    return asleep[server]
        ? site.server(server).inletC() + offsetC
        : baseTempC[server] + degreesPerC * offsetC;
  }

  /** How many servers are at or over the temperature of a hot spot. */
  int hotSpots() {
    int hot = 0;
    for (int server = 0; server < asleep.length; server++) {
      hot += !asleep[server] && tempC(server) >= site.hotSpotC() ? 1 : 0;
    }
    return hot;
  }

  /** What the room would draw at another offset, cooling included. */
  double totalWAt(double otherC, double otherCoolingFactor) {
    double it = itW + awake * site.inlet().wattsPerC() * (otherC - offsetC);
    return itW > 0 ? it * (1 + coolingAtNoOffsetW / itW * otherCoolingFactor) : 0;
  }

  double itJ() {
    return itJ;
  }

  double coolingJ() {
    return coolingJ;
  }

  void pass(int seconds) {
    itJ += itW * seconds;
    coolingJ += coolingAtNoOffsetW * coolingFactor * seconds;
  }

  /** Energy that a server takes besides its steady power. */
  void spend(int server, double joules) {
    itJ += joules;
    coolingJ += joules * (withCooling(server) - 1);
  }

  void setLoad(int server, double newLoad) {
    load[server] = newLoad;
    update(server);
  }

  void setAsleep(int server, boolean sleeps) {
    asleep[server] = sleeps;
    awake += sleeps ? -1 : 1;
    update(server);
  }

  private void update(int server) {
    double before = watts[server];
    measure(server);
    itW += watts[server] - before;
    coolingAtNoOffsetW += (watts[server] - before) * overhead[rackOf[server]];
  }

  private void measure(int server) {
    double rack = rackLoad[rackOf[server]];
    baseTempC[server] = steady.tempC(server, load[server], rack);
    watts[server] =
        asleep[server]
            ? site.assumed().asleepW()
            : steady.powerW(server, load[server], rack) + site.inlet().wattsPerC() * offsetC;
  }

  /** Moves the supply toward an offset, as fast and as far as is allowed. */
  void steer(double towardC) {
    double target = Math.min(ceilingC(), Math.max(Site.COLDEST_OFFSET_C, towardC));
    offsetC = Math.max(offsetC - offsetStepC, Math.min(offsetC + offsetStepC, target));
    coolingFactor = site.coolingFactor(offsetC);
  }

  /**
   * Brings the racks up to date. For the cooling curve a sleeping server counts as idle and the
   * supply as unchanged, so that sleep alone never makes the cooling more efficient.
   */
  void step() {
    Arrays.fill(rackLoad, 0);
    for (int server = 0; server < load.length; server++) {
      rackLoad[rackOf[server]] += load[server];
    }
    Arrays.setAll(rackLoad, rack -> rackLoad[rack] / rackSize[rack]);
    double[] rackW = new double[rackSize.length];
    double[] rackTempC = new double[rackSize.length];
    for (int server = 0; server < load.length; server++) {
      measure(server);
      rackW[rackOf[server]] += watts[server];
      rackTempC[rackOf[server]] += baseTempC[server];
    }
    itW = 0;
    coolingAtNoOffsetW = 0;
    for (int rack = 0; rack < rackSize.length; rack++) {
      overhead[rack] = site.cooling().overhead(rackTempC[rack] / rackSize[rack]);
      itW += rackW[rack];
      coolingAtNoOffsetW += rackW[rack] * overhead[rack];
    }
  }
}
