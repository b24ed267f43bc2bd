package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.learning.room.TimedJob;

/**
 * Consecutive days of a log, which episodes replay in the log's own order. The days form a ring:
 * the first follows the last, so that the room is never empty for lack of earlier jobs.
 *
 * @param jobs in order of submission
 * @param firstDay counted from the log's time 0
 */
public record Period(List<TimedJob> jobs, long firstDay, int days) implements Serializable {
  private static final int MOST_ARRIVALS = 500_000;

  /**
   * The queue is followed for up to so long before the warm-up, so that an episode starts with its
   * backlog.
   */
  private static final int QUEUE_DAYS = 14;

  /** The copies of a job come evenly until the next job does, but within this time. */
  private static final int WIDEST_SPREAD_S = 900;

  /**
   * The days of this share of the jobs are left out at each end. A log's first days have only the
   * long jobs that lasted into it, and its last day may have hardly begun.
   */
  private static final double STRAGGLERS = 0.01;

  /** From so many jobs on, at least one at each end may be a straggler. */
  private static final int FEW_JOBS = 10;

  /** The fractional part of the golden ratio, whose multiples spread evenly. */
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  /** The days of these jobs, without those that only stragglers are from. */
  public static Period of(List<TimedJob> jobs) {
    int stragglers = jobs.size() < FEW_JOBS ? 0 : (int) Math.ceil(STRAGGLERS * jobs.size());
    long first = jobs.get(stragglers).request().day();
    long last = jobs.get(jobs.size() - 1 - stragglers).request().day();
    if (last - first >= 3660) {
      throw new BadInputException(
          "the jobs span more than ten years. Choose some of them with --since and --until.");
    }
    return new Period(
        jobs.stream()
            .filter(job -> job.request().day() >= first && job.request().day() <= last)
            .toList(),
        first,
        (int) (last - first + 1));
  }

  /** How many of its days have no job. */
  public int emptyDays() {
    return days - (int) jobs.stream().mapToLong(job -> job.request().day()).distinct().count();
  }

  /** How many copies of each job ask for this share of a site's cores. */
  public double copies(Site site, double load) {
    double work = jobs.stream().mapToDouble(job -> (double) job.cores() * job.seconds()).sum();
    return load * site.servers() * site.coresPerServer() * days * Arrivals.DAY_S / work;
  }

  /**
   * An episode's arrivals. Each job comes from its logged time on, as often as the load takes. The
   * seed picks the first day, and which jobs get one copy more. Consecutive seeds spread evenly
   * over the days.
   *
   * @param mostDays the episode has all days of the period, up to so many
   * @throws BadInputException if that takes too many jobs
   */
  public Arrivals draw(Site site, double load, int mostDays, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int startDay = (int) ((((seed * GOLDEN) >>> 32) * days) >>> 32);
    int scoredDays = Math.min(days, mostDays);
    long ringS = (long) days * Arrivals.DAY_S;
    long endS = (long) scoredDays * Arrivals.DAY_S;
    long queueFromS = -Arrivals.WARM_UP_S - (long) Math.min(days, QUEUE_DAYS) * Arrivals.DAY_S;
    int[] copies = copiesOfEach(copies(site, load), random);
    record Copy(TimedJob job, long atS) {}
    List<Copy> drawn = new ArrayList<>();
    for (int i = 0; i < copies.length; i++) {
      TimedJob job = jobs.get(i);
      long gapS =
          Math.min(
              WIDEST_SPREAD_S,
              (i + 1 < copies.length ? timeOf(jobs.get(i + 1)) : ringS) - timeOf(job));
      long latestS = Math.floorMod(timeOf(job) - (long) startDay * Arrivals.DAY_S, ringS);
      for (long atS = latestS; atS + job.seconds() > queueFromS; atS -= ringS) {
        for (int copy = 0; copy < copies[i] && atS + gapS * copy / copies[i] < endS; copy++) {
          drawn.add(new Copy(job, atS + gapS * copy / copies[i]));
          if (drawn.size() > MOST_ARRIVALS) {
            throw new BadInputException(
                "an episode would need more than %,d of these jobs. Lower --days, --load or the size of the room."
                    .formatted(MOST_ARRIVALS));
          }
        }
      }
    }
    drawn.sort(Comparator.comparingLong(Copy::atS));
    List<Job> arrivals = new ArrayList<>();
    for (Copy copy : drawn) {
      long atS = Math.max(queueFromS, copy.atS());
      int seconds = (int) (copy.atS() + copy.job().seconds() - atS);
      arrivals.add(new Job(arrivals.size(), copy.job(), (int) atS, (int) atS, seconds));
    }
    return new Arrivals(
        AlwaysOnQueue.schedule(arrivals, site.servers() * site.coresPerServer(), (int) endS),
        scoredDays,
        firstDay,
        days,
        startDay);
  }

  /** From the start of the period. */
  private long timeOf(TimedJob job) {
    return (job.request().day() - firstDay) * Arrivals.DAY_S + job.secondOfDay();
  }

  /**
   * Rounds by systematic sampling from the most work down, so that the work of all copies is close
   * to what is asked even where a few jobs hold most of it.
   */
  private int[] copiesOfEach(double mean, SplittableRandom random) {
    int[] copies = new int[jobs.size()];
    double due = random.nextDouble();
    Comparator<Integer> byWork =
        Comparator.comparingDouble(i -> -(double) jobs.get(i).cores() * jobs.get(i).seconds());
    for (int i : IntStream.range(0, copies.length).boxed().sorted(byWork).toList()) {
      due += mean;
      copies[i] = (int) due;
      due -= Math.floor(due);
    }
    return copies;
  }
}
