package myrmex.gpu.makespan;

import static myrmex.gpu.makespan.PairRecords.COST;
import static myrmex.gpu.makespan.PairRecords.MACHINE;
import static myrmex.gpu.makespan.PairRecords.SIZE;
import static myrmex.gpu.makespan.PairRecords.TIME;

import java.util.Arrays;
import myrmex.gpu.ant.CounterRandom;
import myrmex.gpu.makespan.Generation.Construction;

/** One ant's forward and backward pass on the CPU: the twin of {@code construction.cuh}. */
final class JavaConstruction {
  /** The pair of each task. */
  final int[] choice;

  /** The record of each task's choice, which saves the hot loops a look-up. */
  final int[] held;

  /** Each machine's load above the target. */
  final long[] excess;

  private final int[] first;
  private final int[] records;
  private final int[] surcharge;
  private final int costShift;
  private final long target;
  private final Construction construction;

  JavaConstruction(Pairs pairs, int[] records, Generation generation) {
    this.choice = new int[pairs.tasks()];
    this.held = new int[SIZE * pairs.tasks()];
    this.excess = new long[pairs.machines()];
    this.first = pairs.first();
    this.records = records;
    this.surcharge = generation.costs().surcharge();
    this.costShift = generation.costs().costShift();
    this.target = generation.costs().target();
    this.construction = generation.construction();
  }

  /** Builds the first schedule of the ant with this number and this key to its random draws. */
  void build(int number, long key) {
    Arrays.fill(excess, -target);
    int[] guide = construction.guides().get(number % construction.guides().size());
    goForward(guide, CounterRandom.bits(key, 0), CounterRandom.bits(key, 1));
    if (construction.backward()) {
      goBackward();
    }
  }

  private void goForward(int[] guide, long redoKey, long noiseKey) {
    for (int task = 0; task < choice.length; task++) {
      if (!isRedone(redoKey, task)) {
        place(task, guide[task]);
      }
    }
    for (int task = 0; task < choice.length; task++) {
      if (isRedone(redoKey, task)) {
        place(task, cheapestPair(task, true, noiseKey));
      }
    }
  }

  private boolean isRedone(long redoKey, int task) {
    return CounterRandom.bits(redoKey, task) >>> 48 < construction.redo();
  }

  private void goBackward() {
    for (int task = choice.length - 1; task >= 0; task--) {
      if (first[task + 1] - first[task] > 1) {
        excess[held[SIZE * task + MACHINE]] -= held[SIZE * task + TIME];
        place(task, cheapestPair(task, false, 0));
      }
    }
  }

  private void place(int task, int pair) {
    choice[task] = pair;
    System.arraycopy(records, SIZE * pair, held, SIZE * task, SIZE);
    excess[records[SIZE * pair + MACHINE]] += records[SIZE * pair + TIME];
  }

  /** The pair that adds the least energy. Going back, a tie keeps the forward ant's choice. */
  private int cheapestPair(int task, boolean forward, long noiseKey) {
    int cheapest = -1;
    long lowest = Long.MAX_VALUE;
    for (int pair = first[task]; pair < first[task + 1]; pair++) {
      long cost = records[SIZE * pair + COST];
      if (forward) {
        int gumbel = CounterRandom.GUMBEL[(int) (CounterRandom.bits(noiseKey, pair) >>> 54)];
        cost -=
            construction.trailBias()[pair]
                + CounterRandom.scaled(construction.temperature(), gumbel);
      }
      int machine = records[SIZE * pair + MACHINE];
      long energy =
          (cost << costShift)
              + surcharge[machine] * overload(excess[machine], records[SIZE * pair + TIME])
              - (!forward && pair == choice[task] ? 1 : 0);
      if (energy < lowest) {
        lowest = energy;
        cheapest = pair;
      }
    }
    return cheapest;
  }

  /** How much of an added time lies above the target, on a machine with this excess. */
  static long overload(long excess, int time) {
    return positive(excess + time) - positive(excess);
  }

  private static long positive(long value) {
    return value & ~(value >> 63);
  }
}
