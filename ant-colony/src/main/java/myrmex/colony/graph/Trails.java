package myrmex.colony.graph;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Indices;
import myrmex.colony.search.Pheromone;

/**
 * An island's pheromone and prices. The groups of machines, by speed, make up to 16 bands. There is
 * a level for each task on each band, and one for each edge, for both its tasks on one machine. So
 * no level depends on how equal machines are numbered, and those of islands can be averaged.
 */
final class Trails {
  private static final int MOST_BANDS = 16;
  private static final float UNTRIED = 0.25f;
  private static final float NEIGHBOUR = 0.5f;

  /** The relative change in a price for each share of its band's time that is in excess demand. */
  private static final double PRICE_STEP = 0.2;

  final int bands;
  private final TaskGraph graph;
  private final int[] bandOf;
  private final int[][] members;

  /** Each band's mean time over the fastest's, which a first price makes up for. */
  private final double[] slowness;

  /** Task by task and band by band, and then edge by edge. */
  private final float[] level;

  private final float[] price;

  /** Before any ant: even levels, and prices in proportion to speed. */
  Trails(TaskGraph graph) {
    this.graph = graph;
    Machines machines = graph.machines;
    double[] pace = paces(graph);
    bands = Math.min(MOST_BANDS, pace.length);
    int[] fastestFirst = Indices.sortedBy(pace.length, group -> pace[group]);
    int[] bandOfGroup = new int[pace.length];
    slowness = new double[bands];
    for (int place = 0; place < pace.length; place++) {
      int band = place * bands / pace.length;
      bandOfGroup[fastestFirst[place]] = band;
      slowness[band] = pace[fastestFirst[place]];
    }
    bandOf = Arrays.stream(machines.group).map(group -> bandOfGroup[group]).toArray();
    members = Indices.members(bandOf, bands);
    level = new float[graph.tasks * bands + graph.edges()];
    Arrays.fill(level, UNTRIED);
    price = new float[bands];
    Arrays.fill(price, 1);
  }

  /** For each group, the mean of time × share over the least of that, for a sample of the tasks. */
  private static double[] paces(TaskGraph graph) {
    int[][] groups = graph.machines.members;
    double[] sum = new double[groups.length];
    double[] count = new double[groups.length];
    for (int task = 0; task < graph.tasks; task += 1 + graph.tasks / 256) {
      double least = Double.POSITIVE_INFINITY;
      for (int[] group : groups) {
        least = Math.min(least, graph.load(task, group[0]));
      }
      for (int group = 0; group < groups.length; group++) {
        double ratio = graph.load(task, groups[group][0]) / least;
        if (Double.isFinite(ratio)) {
          sum[group] += ratio;
          count[group]++;
        }
      }
    }
    Arrays.setAll(sum, group -> count[group] == 0 ? 1 : sum[group] / count[group]);
    return sum;
  }

  /** All levels and then the prices, as {@link #restore} takes them. */
  float[] stored() {
    float[] all = Arrays.copyOf(level, level.length + bands);
    System.arraycopy(price, 0, all, level.length, bands);
    return all;
  }

  void restore(float[] stored) {
    System.arraycopy(stored, 0, level, 0, level.length);
    System.arraycopy(stored, level.length, price, 0, bands);
  }

  float ofPlace(int task, int machine) {
    return level[task * bands + bandOf[machine]];
  }

  /** For an edge of the forward graph. */
  float ofEdge(int edge) {
    return level[graph.tasks * bands + edge];
  }

  /** Price × time × share. */
  double cost(int task, int machine) {
    int band = bandOf[machine];
    return price[band] / slowness[band] * graph.load(task, machine);
  }

  /** The task's mean time on the bands that it fits, weighted by its pheromone. */
  double expectedTime(int task, double otherwise) {
    double sum = 0;
    double weight = 0;
    for (int band = 0; band < bands; band++) {
      double time = graph.time(task, members[band][0]);
      if (time < Double.POSITIVE_INFINITY) {
        sum += level[task * bands + band] * time;
        weight += level[task * bands + band];
      }
    }
    return weight > 0 ? sum / weight : otherwise;
  }

  /** A machine to try: that of a parent or child, that of any task, or one of a favoured band. */
  int propose(int task, int[] machineOf, SplittableRandom random) {
    int kind = random.nextInt(8);
    if (kind < 2) {
      TaskGraph side = kind == 0 ? graph : graph.reversed;
      int count = side.firstEdge[task + 1] - side.firstEdge[task];
      if (count > 0) {
        return machineOf[side.source[side.firstEdge[task] + random.nextInt(count)]];
      }
    }
    if (kind < 5) {
      return machineOf[kind == 2 ? task : random.nextInt(graph.tasks)];
    }
    int band = random.nextInt(bands);
    int rival = random.nextInt(bands);
    int[] favoured =
        members[level[task * bands + rival] > level[task * bands + band] ? rival : band];
    return favoured[random.nextInt(favoured.length)];
  }

  /** The local update, for an ant with this share of its generation. */
  void visit(Plan plan, float share, boolean neighbours) {
    update(plan, own -> Pheromone.visited(own, share, 1));
    for (int task = 0; task < graph.tasks && neighbours; task++) {
      int band = bandOf[plan.machineOf[task]];
      for (int next = band - 1; next <= band + 1; next += 2) {
        if (next >= 0 && next < bands) {
          int at = task * bands + next;
          level[at] = Pheromone.visited(level[at], share, NEIGHBOUR);
        }
      }
    }
  }

  /** A backward ant's deposit. */
  void raise(Plan plan, double quality) {
    update(plan, own -> Pheromone.raised(own, quality));
  }

  /** The global update. */
  void follow(List<Plan> elite) {
    Pheromone.evaporate(level);
    for (Plan plan : elite) {
      update(plan, own -> Pheromone.reinforced(own, elite.size()));
    }
  }

  private interface Rule {
    float apply(float level);
  }

  private void update(Plan plan, Rule rule) {
    for (int task = 0; task < graph.tasks; task++) {
      int at = task * bands + bandOf[plan.machineOf[task]];
      level[at] = rule.apply(level[at]);
      for (int edge = graph.firstEdge[task]; edge < graph.firstEdge[task + 1]; edge++) {
        if (plan.machineOf[graph.source[edge]] == plan.machineOf[task]) {
          at = graph.tasks * bands + edge;
          level[at] = rule.apply(level[at]);
        }
      }
    }
  }

  /** A band that the plan keeps busier than the rest gets dearer, within a factor of 2 each way. */
  void adjustPrices(Plan plan) {
    double[] busy = new double[bands];
    double mean = 0;
    for (int task = 0; task < graph.tasks && plan.makespan > 0; task++) {
      int band = bandOf[plan.machineOf[task]];
      double share = graph.load(task, plan.machineOf[task]) / plan.makespan / members[band].length;
      busy[band] += share;
      mean += share / bands;
    }
    for (int band = 0; band < bands; band++) {
      double moved = price[band] * (1 + PRICE_STEP * (busy[band] - mean));
      price[band] = (float) Math.max(0.5, Math.min(2, moved));
    }
  }
}
