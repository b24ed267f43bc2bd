package myrmex.colony.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Closes the gap of an instance: one worker raises the lower bound while another looks for better
 * schedules.
 *
 * @param machinePrices the linear programme's, for each type
 */
public record ExactSolver(Instance instance, double[] machinePrices, long seed) {
  /** Works on a bracket until that tells it to stop. */
  @FunctionalInterface
  public interface Worker {
    void run(Bracket bracket) throws InterruptedException;
  }

  /**
   * When to stop.
   *
   * @param nanos of wall time if {@code timed}, and otherwise of each worker's counted work, which
   *     gives the same bounds on every run
   * @param enough bounds that need no more work, besides a proven optimum
   */
  public record Limit(long nanos, boolean timed, Predicate<Bounds> enough) {}

  /** Whether a problem of this size is worth turning into an {@link Instance}. */
  public static boolean maySuit(int tasks, int types) {
    return (long) tasks * types <= BranchAndBound.MOST_PAIRS;
  }

  public boolean suits() {
    return PatternSearch.suits(instance) || BranchAndBound.suits(instance.tasks(), machines());
  }

  private int machines() {
    return Arrays.stream(instance.machines()).sum();
  }

  /**
   * Runs two workers side by side.
   *
   * @param ants looks for schedules, unless the machines come in few types, which have a search of
   *     their own
   * @param listener hears of each change, from one thread at a time
   */
  public Bounds run(Bounds known, Limit limit, Worker ants, Consumer<Bounds> listener)
      throws InterruptedException {
    List<Worker> workers = new ArrayList<>();
    if (PatternSearch.suits(instance)) {
      workers.add(bracket -> PatternSearch.prove(instance, bracket, seed));
      workers.add(bracket -> PatternSearch.improve(instance, bracket, seed + 1));
    } else {
      workers.add(bracket -> new BranchAndBound(instance, machinePrices, bracket).run());
      workers.add(ants);
    }
    return new Lockstep(instance, known, limit, listener).run(workers);
  }
}
