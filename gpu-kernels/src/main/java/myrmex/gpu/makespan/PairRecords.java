package myrmex.gpu.makespan;

/**
 * Pairs as records of four ints, so that one cache line, or one GPU load, holds all about a pair.
 */
final class PairRecords {
  static final int SIZE = 4;
  static final int TASK = 0;
  static final int MACHINE = 1;
  static final int TIME = 2;
  static final int COST = 3;

  private final int[] records;

  PairRecords(Pairs pairs) {
    records = new int[Math.multiplyExact(SIZE, pairs.count())];
    for (int task = 0; task < pairs.tasks(); task++) {
      for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1]; pair++) {
        records[SIZE * pair + TASK] = task;
        records[SIZE * pair + MACHINE] = pairs.machine()[pair];
        records[SIZE * pair + TIME] = pairs.time()[pair];
      }
    }
  }

  /** The records with these costs. The array is reused by the next call. */
  int[] withCosts(int[] cost) {
    for (int pair = 0; pair < cost.length; pair++) {
      records[SIZE * pair + COST] = cost[pair];
    }
    return records;
  }

  /** The records of these pairs, side by side. */
  int[] select(int[] pairs) {
    int[] selected = new int[SIZE * pairs.length];
    for (int i = 0; i < pairs.length; i++) {
      System.arraycopy(records, SIZE * pairs[i], selected, SIZE * i, SIZE);
    }
    return selected;
  }
}
