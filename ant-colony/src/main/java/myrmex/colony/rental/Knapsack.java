package myrmex.colony.rental;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Chooses tasks for the room that a VM has free. Each choice counts its own worth and what the room
 * that it leaves could still hold, so CPU and memory run out together. Exchanges then use the rest.
 */
final class Knapsack {
  /** The room is valued at several weights of CPU against memory, and the lowest value counts. */
  private static final double[] ON_CPU = {0.001, 0.3, 0.5, 0.7, 0.999};

  private final Bag bag;
  private final IntArrayList chosen = new IntArrayList();
  private final double[] density = new double[ON_CPU.length];

  /** The groups that fit, with their requests as shares of the room. */
  private final int[] groups;

  private final double[] cpu;
  private final double[] memory;
  private final double[] worth;
  private final int[] available;
  private int count;
  private double freeCpu;
  private double freeMemory;
  private long work;

  Knapsack(Bag bag) {
    this.bag = bag;
    groups = new int[bag.groups()];
    cpu = new double[groups.length];
    memory = new double[groups.length];
    worth = new double[groups.length];
    available = new int[groups.length];
  }

  long steps() {
    return work / 16;
  }

  /** A group for each task to start. The list lasts until the next call. */
  IntArrayList choose(
      int type,
      IntArrayList candidates,
      double[] appeal,
      int[] left,
      int roomCpu,
      int roomMemory,
      double thrift) {
    count = 0;
    for (int i = 0; i < candidates.size(); i++) {
      int group = candidates.getInt(i);
      if (bag.cpu[type][group] <= roomCpu && bag.memory[type][group] <= roomMemory) {
        groups[count] = group;
        cpu[count] = bag.cpu[type][group] / (roomCpu + 0.5);
        memory[count] = bag.memory[type][group] / (roomMemory + 0.5);
        worth[count] = appeal[group];
        available[count++] = left[group];
      }
    }
    freeCpu = 1;
    freeMemory = 1;
    chosen.clear();
    for (int next = best(thrift); next >= 0; next = best(thrift)) {
      // Tiny requests are taken many at a time.
      double fit = 1 / Math.max(cpu[next] / freeCpu, memory[next] / freeMemory);
      for (int times = (int) Math.max(1, Math.min(available[next], fit / 8)); times > 0; times--) {
        chosen.add(next);
        hold(next, 1);
      }
    }
    for (int i = chosen.size() - 1, kept = -1; i >= 0; i--) {
      int own = chosen.getInt(i);
      if (own != kept) {
        chosen.set(i, exchanged(own));
        kept = chosen.getInt(i) == own ? own : -1;
      }
    }
    for (int i = 0; i < chosen.size(); i++) {
      chosen.set(i, groups[chosen.getInt(i)]);
    }
    return chosen;
  }

  private int best(double thrift) {
    Arrays.fill(density, 0);
    for (int i = 0; i < count; i++) {
      if (fits(i)) {
        for (int line = 0; line < ON_CPU.length; line++) {
          double weight = weight(line, cpu[i], memory[i]);
          density[line] = worth[i] > density[line] * weight ? worth[i] / weight : density[line];
        }
      }
    }
    int best = -1;
    double most = 0;
    for (int i = 0; i < count; i++) {
      if (fits(i)) {
        double rest = Double.POSITIVE_INFINITY;
        for (int line = 0; line < ON_CPU.length; line++) {
          double value = density[line] * weight(line, freeCpu - cpu[i], freeMemory - memory[i]);
          rest = value < rest ? value : rest;
        }
        if (worth[i] + thrift * rest > most) {
          most = worth[i] + thrift * rest;
          best = i;
        }
      }
    }
    work += 3L * count;
    return best;
  }

  private static double weight(int line, double ofCpu, double ofMemory) {
    return ON_CPU[line] * ofCpu + (1 - ON_CPU[line]) * ofMemory;
  }

  /** The worthiest group that fits in place of this one. */
  private int exchanged(int own) {
    hold(own, -1);
    int best = own;
    for (int i = 0; i < count; i++) {
      best = worth[i] > worth[best] && fits(i) ? i : best;
    }
    hold(best, 1);
    work += count;
    return best;
  }

  private boolean fits(int i) {
    return available[i] > 0 && cpu[i] <= freeCpu && memory[i] <= freeMemory;
  }

  private void hold(int i, int sign) {
    available[i] -= sign;
    freeCpu -= sign * cpu[i];
    freeMemory -= sign * memory[i];
  }
}
