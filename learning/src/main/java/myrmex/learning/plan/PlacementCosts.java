package myrmex.learning.plan;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SteadyStates;

/**
 * What a placement costs over its run, in joules with cooling, and with the prices of a {@link
 * Tactic}.
 */
public final class PlacementCosts {
  /**
   * The supply moves while a job runs, so a hot spot is a matter of degree, over about this range.
   */
  private static final double BLUR_C = 3;

  /** That of a server with a typical job. */
  public static final double TYPICAL_LOAD = 0.8;

  private static final double RACK_LOAD = 0.5;

  /** The fullness at which the rent is that of the tactic. */
  public static final double USUAL_FULLNESS = 0.75;

  /** The rent of a server is for its advantage over the one at this quantile. */
  private static final double POOR = 0.9;

  /** For each degree by which a server can hold the supply down, as a share of its idle power. */
  private static final double CEILING_SHARE = 0.3;

  private final Site site;
  private final SteadyStates steady;
  private final Tactic tactic;
  private final double hotSpotW;
  private final double withCooling;
  private final double idleW;
  private final double poorW;
  private final double[] holdsDownW;

  public PlacementCosts(Site site, double hotSpotW, Tactic tactic) {
    int servers = site.servers();
    this.site = site;
    this.steady = new SteadyStates(site);
    this.tactic = tactic;
    this.hotSpotW = hotSpotW * tactic.heat();
    double tempC =
        IntStream.range(0, servers)
            .mapToDouble(server -> tempC(server, 0.6, 0))
            .average()
            .orElseThrow();
    this.withCooling = 1 + site.cooling().overhead(tempC);
    this.idleW =
        Math.max(
            1,
            IntStream.range(0, servers)
                .mapToDouble(server -> awakeW(server, 0))
                .average()
                .orElseThrow());
    double[] typical =
        IntStream.range(0, servers)
            .mapToDouble(server -> watts(server, TYPICAL_LOAD, 0))
            .sorted()
            .toArray();
    this.poorW = typical[(int) (POOR * (servers - 1))];
    double warmestC = site.warmestOffsetC();
    this.holdsDownW = new double[servers];
    Arrays.setAll(
        holdsDownW,
        server -> CEILING_SHARE * idleW * Math.max(0, warmestC - steady.ceilingC(server)));
  }

  /** What a typical idle server takes more than one that sleeps; at least 1. */
  public double idleW() {
    return idleW;
  }

  /** What a sleep and a wake cost, without the time that waking takes. */
  public double cycleJ() {
    Assumptions assumed = site.assumed();
    return 3600 * assumed.cycleWh() * withCooling + idleW * assumed.suspendS();
  }

  /** What a server takes at a load, more than it does asleep. */
  public double awakeW(int server, double load) {
    return withCooling * (steady.powerW(server, load, RACK_LOAD) - site.assumed().asleepW());
  }

  public double tempC(int server, double load, double offsetC) {
    return steady.tempC(server, load, RACK_LOAD) + site.inlet().degreesPerC() * offsetC;
  }

  private double watts(int server, double load, double offsetC) {
    double over = (tempC(server, load, offsetC) - site.hotSpotC()) / BLUR_C;
    return awakeW(server, load) + hotSpotW * (1 + over / (1 + Math.abs(over))) / 2;
  }

  /** Good servers are dearer while the room is full, since more jobs want them. */
  public double joules(Option option, Prospect run) {
    int server = option.server();
    double offsetC = run.offsetC();
    double before = Math.min(1, option.load());
    double addedW =
        watts(server, Math.min(1, before + run.load()), offsetC) - watts(server, before, offsetC);
    double rentW =
        tactic.rent()
            * run.fullness()
            / USUAL_FULLNESS
            * (poorW - watts(server, TYPICAL_LOAD, offsetC));
    double keptW = watts(server, 0, offsetC) + rentW + holdsDownW[server];
    double keptS =
        option.empty()
            ? run.seconds()
            : tactic.extension() * Math.max(0, run.seconds() - option.heldS());
    return run.seconds() * (addedW + tactic.hole() * idleW * option.leftShare()) + keptS * keptW;
  }
}
