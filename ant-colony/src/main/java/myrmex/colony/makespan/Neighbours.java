package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import myrmex.colony.Indices;
import myrmex.colony.Problem;

/**
 * How close two machines are. Where the fleet names racks, neighbours share one. Otherwise they are
 * the machines with the most similar times.
 *
 * @param rackOf empty where no machine has a rack
 * @param nearestTypes for each type, its {@link #NEAREST} most similar ones in order, padded with
 *     -1
 */
record Neighbours(int[] typeOf, int[] rackOf, int[] nearestTypes) implements Serializable {
  private static final int NEAREST = 4;
  private static final int SAMPLED_TASKS = 128;

  /** Types are compared with this many on either side in order of speed, not with all. */
  private static final int WINDOW = 64;

  /** The logarithm that stands for a time of zero, or negated for a task that does not fit. */
  private static final double LOG_OF_ZERO = -250;

  private static final double FARTHEST_PER_TASK = 3;

  static Neighbours of(Problem problem) {
    int[] racks = problem.racks();
    return new Neighbours(
        IntStream.range(0, problem.machines()).map(problem::typeOf).toArray(),
        racks == null ? new int[0] : racks,
        nearestTypes(problem));
  }

  /** From 1/2 for the closest other machine down to 0 for one that is no neighbour. */
  float closeness(int machine, int other) {
    boolean racked = rackOf.length > 0 && (rackOf[machine] >= 0 || rackOf[other] >= 0);
    if (racked && rackOf[machine] != rackOf[other]) {
      return 0;
    }
    if (typeOf[machine] == typeOf[other]) {
      return 0.5f;
    }
    for (int rank = 0; rank < NEAREST; rank++) {
      if (nearestTypes[NEAREST * typeOf[machine] + rank] == typeOf[other]) {
        return 1f / (rank + 3);
      }
    }
    return racked ? 1f / (NEAREST + 3) : 0;
  }

  private static int[] nearestTypes(Problem problem) {
    int types = problem.types();
    double[][] profile = new double[types][];
    Arrays.setAll(profile, type -> logTimes(problem, type));
    double[] slowness = Arrays.stream(profile).mapToDouble(p -> Arrays.stream(p).sum()).toArray();
    int[] bySpeed = Indices.sortedBy(types, type -> slowness[type] + 0.0);

    record Other(int type, double distance) {}
    int[] nearest = new int[NEAREST * types];
    Arrays.fill(nearest, -1);
    for (int place = 0; place < types; place++) {
      int type = bySpeed[place];
      int[] best =
          Arrays.stream(bySpeed, Math.max(0, place - WINDOW), Math.min(types, place + WINDOW + 1))
              .filter(other -> other != type)
              .mapToObj(other -> new Other(other, distance(profile[type], profile[other])))
              .sorted(Comparator.comparingDouble(Other::distance))
              .limit(NEAREST)
              .mapToInt(Other::type)
              .toArray();
      System.arraycopy(best, 0, nearest, NEAREST * type, best.length);
    }
    return nearest;
  }

  private static double[] logTimes(Problem problem, int type) {
    int sample = Math.min(SAMPLED_TASKS, problem.tasks());
    double[] logs = new double[sample];
    for (int i = 0; i < sample; i++) {
      double time = problem.timeOnType((int) ((long) i * problem.tasks() / sample), type);
      logs[i] = Math.max(LOG_OF_ZERO, Math.min(-LOG_OF_ZERO, StrictMath.log(time)));
    }
    return logs;
  }

  private static double distance(double[] logs, double[] others) {
    double sum = 0;
    for (int i = 0; i < logs.length; i++) {
      sum += Math.min(FARTHEST_PER_TASK, Math.abs(logs[i] - others[i]));
    }
    return sum;
  }
}
