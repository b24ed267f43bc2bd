package myrmex.learning.agent;

import java.util.List;
import myrmex.learning.plan.Option;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.plan.Prospect;
import myrmex.learning.sleep.Job;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;

/**
 * One part of a job as the network of placements sees it. A value is what the part costs less than
 * on a typical empty server, for each second of its run.
 */
final class PlacementInputs {
  static final List<String> NAMES =
      List.of(
          "estimate",
          "part_cores",
          "job_size",
          "job_expected_load",
          "job_expected_length",
          "empty",
          "server_load",
          "cores_left",
          "held_share",
          "idle_power",
          "full_power",
          "full_temp",
          "temp_with_part",
          "fullness",
          "supply");

  /** A value of 1 is this share of an idle server's power. */
  private static final double UNIT = 0.2;

  /** A long job sees the room return to its usual fullness, over about this time. */
  private static final double MEMORY_S = 86_400;

  private final Site site;
  private final PlacementCosts costs;
  private final Job job;
  private final int cores;
  private final Prospect expected;
  private final double fullness;
  private final Option typical;
  private final double typicalJ;

  PlacementInputs(Servers servers, PlacementCosts costs, Job job, int cores) {
    this.site = servers.site();
    this.costs = costs;
    this.job = job;
    this.cores = cores;
    this.fullness = servers.fullness();
    double share = (double) cores / site.coresPerServer();
    double seconds = Math.max(1, job.logged().expectedS());
    double usual = seconds / (seconds + MEMORY_S);
    this.expected =
        new Prospect(
            seconds,
            share * job.expectedUtilisation(),
            servers.heat().offsetC(),
            fullness + usual * (PlacementCosts.USUAL_FULLNESS - fullness));
    this.typical = new Option(site.servers() / 2, true, 0, 0, 1 - share);
    this.typicalJ = costs.joules(typical, expected);
  }

  /** What a value of 1 is worth. */
  double unitJ() {
    return UNIT * costs.idleW() * expected.seconds();
  }

  /** The value if the run goes as expected. */
  double estimate(Option option) {
    return (typicalJ - costs.joules(option, expected)) / unitJ();
  }

  /** The value with hindsight. */
  double actual(Option option, Prospect met) {
    return (costs.joules(typical, met) - costs.joules(option, met))
        / (UNIT * costs.idleW() * met.seconds());
  }

  float[] encode(Option option) {
    int server = option.server();
    double offsetC = expected.offsetC();
    double load = Math.min(1, option.load() + expected.load());
    return Inputs.of(
        estimate(option),
        2.0 * cores / site.coresPerServer() - 1,
        StrictMath.log((double) job.cores() / site.coresPerServer()) / 2,
        4 * job.expectedUtilisation() - 2.5,
        StrictMath.log((expected.seconds() + 600) / 36_000) / 2,
        option.empty() ? 0 : 1,
        2 * option.load(),
        3 * option.leftShare(),
        2 * option.heldS() / (option.heldS() + expected.seconds() + 1),
        10 * (costs.awakeW(server, 0) - costs.awakeW(typical.server(), 0)) / costs.idleW(),
        6 * (costs.awakeW(server, 1) - costs.awakeW(typical.server(), 1)) / costs.idleW(),
        (costs.tempC(server, 1, offsetC) - site.hotSpotC()) / 8 + 1,
        Math.max(-2, (costs.tempC(server, load, offsetC) - site.hotSpotC()) / 8 + 1),
        4 * fullness - 3,
        offsetC / 4);
  }
}
