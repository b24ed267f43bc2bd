package myrmex.colony.order;

import java.util.Map;
import java.util.TreeMap;

/**
 * The price of holding cores at a crowded time: the expected cost to the short jobs that will
 * arrive meanwhile, and find too few cores free. It learns when they come and how wide they are.
 */
public final class TimePrices {
  private static final double HOUR_S = 3600;
  private static final int HOURS = 7 * 24;

  /** Only jobs of up to this length are provided for. */
  private static final double SHORT_S = HOUR_S;

  /** Jobs under this length pay nothing. */
  private static final double FREE_S = 600;

  /** Arrivals are forgotten over this time. */
  private static final double MEMORY_S = 28 * 24 * HOUR_S;

  /** A job that declines a price is taken to lose at most this time, as until the evening. */
  private static final double LONGEST_DELAY_S = 8 * HOUR_S;

  /** Idle cores delay the whole queue, and the jobs that will join it. */
  private static final double QUEUE_FACTOR = 4;

  /** The weight that has arrived, by the hour of the week. */
  private final double[] byHour = new double[HOURS];

  /** The same by cores, which are rounded up to three binary digits. */
  private final Map<Long, Double> byCores = new TreeMap<>();

  private double total;
  private double watchedS;
  private double lastHour;
  private double asOfS = Double.NaN;

  /** Notes a job that arrives. Times may not go back. */
  public void arrived(Claim claim, double nowS) {
    fade(nowS);
    if (claim.seconds() <= SHORT_S) {
      long unit = Math.max(1, Long.highestOneBit(claim.cores()) / 4);
      byCores.merge((claim.cores() + unit - 1) / unit * unit, claim.weight(), Double::sum);
      byHour[hourOf(nowS)] += claim.weight();
      total += claim.weight();
      lastHour += claim.weight();
    }
  }

  private void fade(double nowS) {
    if (nowS > asOfS) {
      double kept = StrictMath.exp((asOfS - nowS) / MEMORY_S);
      for (int hour = 0; hour < HOURS; hour++) {
        byHour[hour] *= kept;
      }
      byCores.replaceAll((cores, weight) -> weight * kept);
      total *= kept;
      watchedS = watchedS * kept + MEMORY_S * (1 - kept);
      lastHour *= StrictMath.exp((asOfS - nowS) / HOUR_S);
    }
    asOfS = nowS;
  }

  private static int hourOf(double timeS) {
    return Math.floorMod((long) Math.floor(timeS / HOUR_S), HOURS);
  }

  /**
   * Whether a job gains more by starting now than the price of its cores.
   *
   * @param free as the running jobs leave them
   * @param queueUrgency of all the waiting jobs together
   * @param crowding the price's factor: 0 where no job has to wait, and about 1 on a busy pool
   */
  public boolean affords(
      Claim claim, FreeCores free, double queueUrgency, double crowding, double nowS) {
    if (claim.seconds() < FREE_S || !(total > 0)) {
      return true;
    }
    fade(nowS);
    long pool = free.inTheEnd();
    double gain =
        (claim.urgency() + QUEUE_FACTOR * queueUrgency * claim.cores() / pool)
            * Math.min(claim.seconds(), LONGEST_DELAY_S);
    double price = 0;
    for (Map.Entry<Long, Double> width : byCores.entrySet()) {
      long cores = Math.min(pool, width.getKey());
      double without = free.earliest(cores, 1);
      double with =
          cores + claim.cores() > pool
              ? claim.seconds()
              : Math.min(claim.seconds(), free.earliest(cores + claim.cores(), 1));
      if (with > without) {
        price += width.getValue() / total * (costUntil(with) - costUntil(without));
      }
    }
    return crowding * price <= gain + claim.drainCost(pool);
  }

  /**
   * What all arrivals lose if none can start for so long, or for a week. Half of their expected
   * rate is that of the hour of the week, and half that of the last hour, which dies away.
   */
  private double costUntil(double blockedS) {
    double usual = 0;
    double toS = HOUR_S - (asOfS - Math.floor(asOfS / HOUR_S) * HOUR_S);
    int first = hourOf(asOfS);
    double fromS = 0;
    for (int hour = 0; hour < HOURS && fromS < blockedS; hour++) {
      double endS = Math.min(toS, blockedS);
      usual += byHour[(first + hour) % HOURS] * (endS - fromS) * (blockedS - (fromS + endS) / 2);
      fromS = toS;
      toS += HOUR_S;
    }
    double recent = lastHour * (blockedS + HOUR_S * StrictMath.expm1(-blockedS / HOUR_S));
    return (usual * HOURS / (watchedS + 24 * HOUR_S) + recent) / 2;
  }
}
