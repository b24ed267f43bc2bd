package myrmex.learning.room;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.core.BadInputException;

/**
 * A job that comes to the room.
 *
 * @param step when it comes; negative during the warm-up
 * @param steps how long it runs from then
 */
public record Arrival(JobRequest job, int step, int steps) {
  /**
   * An episode starts with the jobs that would still be running. They arrive over this many steps,
   * which are not scored.
   */
  static final int WARM_UP_STEPS = 48;

  private static final int MOST_ARRIVALS = 200_000;
  private static final int MOST_DAYS_BEFORE = 60;

  /**
   * A job that would overshoot the load by more than this share is drawn again, up to {@link
   * #MOST_REDRAWS} times in an episode.
   */
  private static final double OVERSHOOT = 0.05;

  private static final int MOST_REDRAWS = 1000;

  /**
   * An episode's arrivals, in order. Jobs are drawn at random, each to a random day at its own time
   * of day, until they ask for the scenario's load.
   *
   * @throws BadInputException if that takes too many
   */
  public static List<Arrival> draw(Scenario scenario, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<JobRequest> jobs = scenario.jobs();
    int daysBefore =
        Math.min(
            MOST_DAYS_BEFORE,
            1 + jobs.stream().mapToInt(JobRequest::steps).max().orElseThrow() / Room.STEPS_PER_DAY);
    List<Arrival> arrivals = new ArrayList<>();
    double wanted = scenario.load() * scenario.size().cores() * scenario.steps();
    double slack = OVERSHOOT * wanted;
    int redraws = 0;
    while (wanted > 0) {
      JobRequest job = jobs.get(random.nextInt(jobs.size()));
      int start =
          random.nextInt(-daysBefore, scenario.days()) * Room.STEPS_PER_DAY + job.stepOfDay();
      int end = start + job.steps();
      double work = (double) job.cores() * (Math.min(end, scenario.steps()) - Math.max(0, start));
      if (end > 0 && (work <= wanted + slack || ++redraws > MOST_REDRAWS)) {
        int step = start >= 0 ? start : -1 - random.nextInt(WARM_UP_STEPS);
        arrivals.add(new Arrival(job, step, end - step));
        wanted -= work;
      }
      if (arrivals.size() > MOST_ARRIVALS) {
        throw new BadInputException(
            "an episode would need more than %,d of these jobs. Lower --days, --load or the size of the room."
                .formatted(MOST_ARRIVALS));
      }
    }
    arrivals.sort(Comparator.comparingInt(Arrival::step));
    return arrivals;
  }
}
