package myrmex.gpu.shared;

import java.util.BitSet;

/** An ant's tasks that have no VM, and what each task of its crew is worth at the ant's prices. */
final class Pool {
  private static final int HIGHEST_PRICE = 64 * Crew.ONE;

  final int[] price;
  private final Crew crew;
  private final BitSet holds;
  private int size;

  Pool(Crew crew) {
    this.crew = crew;
    price = crew.price.clone();
    holds = new BitSet(crew.tasks());
    for (int task = 0; task < crew.tasks(); task++) {
      if (crew.next[task] == Crew.POOLED) {
        add(task);
      }
    }
  }

  boolean isEmpty() {
    return size == 0;
  }

  void add(int task) {
    holds.set(task);
    size++;
  }

  void remove(int task) {
    holds.clear(task);
    size--;
  }

  /** The first task from this one on; the number of tasks if there is none. */
  int from(int task) {
    int found = holds.nextSetBit(task);
    return found < 0 ? price.length : found;
  }

  void raisePrice(int task, int rise) {
    price[task] = Math.min(HIGHEST_PRICE, price[task] + rise);
  }

  long value(int task) {
    return (crew.worth[task] >> Crew.ONE_BITS) * price[task] + 1;
  }
}
