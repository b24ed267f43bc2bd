package myrmex.colony.shared;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Pheromone;
import myrmex.colony.timeline.Tactics;
import myrmex.gpu.shared.Crew;

/**
 * What an island has learned: a price for each list and each task, and a pheromone for each VM and
 * list. Beyond {@link #MOST_ROWS} VMs, those that stand next to each other share a pheromone.
 */
final class Trails {
  private static final int MOST_ROWS = 1024;

  /** How much more a list attracts a VM at the highest pheromone. */
  private static final double PULL = 0.3;

  /** How far a list's price moves in a generation if all of it is in the pool. */
  private static final double RESPONSE = 0.07;

  /** What is left of a task's own surcharge after a generation. */
  private static final double MEMORY = 0.7;

  /** Likewise for a list. */
  private static final double LIST_MEMORY = 0.98;

  /** So many VMs to either side are neighbours, if they share a rack or else a type. */
  private static final int REACH = 2;

  final int[] taskPrice;
  private final TaskTable table;
  private final Tactics tactics;
  private final int lists;
  private final int rows;
  private final float[] listPrice;
  private final float[] level;

  /** For each row, its rack or else its type. */
  private final int[] place;

  /** As {@link #saved} left them; empty for a start without pheromone. */
  Trails(TaskTable table, Tactics tactics, float[] saved) {
    this.table = table;
    this.tactics = tactics;
    lists = table.listCount();
    rows = Math.min(MOST_ROWS, table.workload.machines());
    listPrice = new float[lists];
    level = new float[rows * lists];
    Arrays.fill(listPrice, 1);
    Arrays.fill(level, Pheromone.BASE_LEVEL);
    if (saved.length == lists + level.length) {
      System.arraycopy(saved, 0, listPrice, 0, lists);
      System.arraycopy(saved, lists, level, 0, level.length);
    }
    taskPrice = new int[table.tasks()];
    Arrays.fill(taskPrice, Crew.ONE);
    int[] racks = table.problem().racks();
    place = new int[rows];
    for (int vm : table.vms) {
      place[rowOf(vm)] =
          racks == null || racks[vm] < 0 ? -1 - table.problem().typeOf(vm) : racks[vm];
    }
  }

  float[] saved() {
    float[] saved = Arrays.copyOf(listPrice, lists + level.length);
    System.arraycopy(level, 0, saved, lists, level.length);
    return saved;
  }

  private int rowOf(int vm) {
    return (int) ((long) vm * rows / table.workload.machines());
  }

  float listPrice(int list) {
    return listPrice[list];
  }

  int attraction(int vm, int list) {
    return (int)
        (Crew.ONE * (1 + (tactics.usesPheromone() ? PULL * level[rowOf(vm) * lists + list] : 0)));
  }

  /** For each row and list, the list's worth there against that of the row's main list. */
  private float[] uses(Orders orders) {
    float[] use = new float[level.length];
    for (int list = 0; list < lists; list++) {
      for (int at = table.lists[list]; at < table.lists[list + 1]; at++) {
        if (orders.vmOf[at] != Crew.POOLED) {
          use[rowOf(orders.vmOf[at]) * lists + list] += (float) table.worth[at];
        }
      }
    }
    for (int row = 0; row < rows; row++) {
      float most = 1;
      for (int list = 0; list < lists; list++) {
        most = Math.max(most, use[row * lists + list]);
      }
      for (int list = 0; list < lists; list++) {
        use[row * lists + list] /= most;
      }
    }
    return use;
  }

  /**
   * The local update and the backward ants' deposit, and then the global update if these orders are
   * the best of late.
   */
  void update(Orders orders, boolean best, double quality) {
    if (!tactics.usesPheromone()) {
      return;
    }
    float[] use = uses(orders);
    int reach = tactics.uses(Mechanism.NEIGHBOURS) ? REACH : 0;
    for (int row = 0; row < rows; row++) {
      for (int other = Math.max(0, row - reach);
          other <= Math.min(rows - 1, row + reach);
          other++) {
        float closeness = place[other] == place[row] ? 1f / (1 + Math.abs(other - row)) : 0;
        for (int list = 0; list < lists; list++) {
          int choice = other * lists + list;
          level[choice] = Pheromone.visited(level[choice], use[row * lists + list], closeness);
        }
      }
    }
    if (tactics.uses(Mechanism.BIDIRECTIONAL)) {
      for (int choice = 0; choice < level.length; choice++) {
        level[choice] = Pheromone.raised(level[choice], quality * use[choice]);
      }
    }
    if (best) {
      Pheromone.evaporate(level);
      for (int choice = 0; choice < level.length; choice++) {
        level[choice] += use[choice] * (Pheromone.reinforced(level[choice], 1) - level[choice]);
      }
    }
  }

  /** Lets prices follow demand: a list that is left over more than others becomes worth more. */
  void reprice(Orders orders) {
    if (!tactics.uses(Mechanism.PRICES)) {
      return;
    }
    double[] all = new double[lists];
    double[] pooled = new double[lists];
    for (int list = 0; list < lists; list++) {
      for (int at = table.lists[list]; at < table.lists[list + 1]; at++) {
        all[list] += (double) table.worth[at] + 1;
        pooled[list] += orders.next[at] == Crew.POOLED ? (double) table.worth[at] + 1 : 0;
        taskPrice[at] = Crew.ONE + (int) (MEMORY * (taskPrice[at] - Crew.ONE));
      }
    }
    for (int list = 0; list < lists; list++) {
      listPrice[list] *= (float) (1 + RESPONSE * Math.sqrt(pooled[list] / all[list]));
    }
    double mean =
        IntStream.range(0, lists).mapToDouble(list -> listPrice[list] * all[list]).sum()
            / Arrays.stream(all).sum();
    for (int list = 0; list < lists; list++) {
      listPrice[list] = (float) Math.min(4, StrictMath.pow(listPrice[list] / mean, LIST_MEMORY));
    }
  }
}
