package myrmex.gpu.ant;

import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The best few ants of a generation, whatever the order in which they finish. */
public final class BestAnts {
  private final int keep;
  private final TreeSet<Ant> best = new TreeSet<>(Ant.BEST_FIRST);

  public BestAnts(int keep) {
    this.keep = keep;
  }

  /** Asks for the choices only if the ant is kept. */
  public synchronized void offer(int number, long score, Supplier<int[]> choice) {
    if (best.size() == keep) {
      if (Ant.BEST_FIRST.compare(new Ant(number, score, new int[0]), best.last()) > 0) {
        return;
      }
      best.pollLast();
    }
    best.add(new Ant(number, score, choice.get()));
  }

  /** A later ant is kept only if its score is lower than this. */
  synchronized long scoreToBeat() {
    return best.size() == keep ? best.last().score() : Long.MAX_VALUE;
  }

  public synchronized List<Ant> list() {
    return List.copyOf(best);
  }
}
