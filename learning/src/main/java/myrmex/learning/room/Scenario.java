package myrmex.learning.room;

import java.io.Serializable;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalModel;

/**
 * Everything that decides an episode but its seed and its policy.
 *
 * @param jobs those that arrivals are drawn from
 * @param load the share of the room's cores that the arrivals ask for, on average
 * @param days how long an episode is
 */
public record Scenario(
    ThermalModel model,
    RoomSize size,
    CoolingCurve cooling,
    RewardWeights reward,
    List<JobRequest> jobs,
    UtilisationDrift drift,
    double load,
    int days)
    implements Serializable {
  private static final int MOST_DAYS = 60;

  public Scenario {
    requireLoadAndDays(load, days);
    if (jobs.isEmpty() || jobs.stream().anyMatch(job -> job.cores() > size.cores())) {
      throw new BadInputException(
          "a room needs at least one job, and none that is larger than it.");
    }
  }

  /** Refuses what the constructor would, before any data is read. */
  public static void requireLoadAndDays(double load, int days) {
    if (!(load >= 0.01 && load <= 1)) {
      throw new BadInputException(
          "--load is " + load + "; it must be from 0.01 to 1, such as 0.6 for 60% of the cores.");
    }
    BadInputException.requireWithin("--days", days, 1, MOST_DAYS);
  }

  /**
   * The model of the server at a position. The learned servers are repeated or thinned evenly, so
   * that neighbours stay together.
   */
  public ServerModel serverAt(int position) {
    return model
        .servers()
        .get((int) ((2L * position + 1) * model.servers().size() / (2L * size.servers())));
  }

  int steps() {
    return days * Room.STEPS_PER_DAY;
  }
}
