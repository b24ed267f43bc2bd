package myrmex.colony.bound;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;

/**
 * Runs workers on threads of their own, and pools their bounds after each slice of work. Under a
 * limit in counted work they wait for each other there, so that the result does not depend on which
 * is faster.
 */
final class Lockstep {
  private static final long SHORTEST_SLICE = 200_000;

  /** Workers that wait for each other take slices of 1 / this of the work done so far. */
  private static final int GROWTH = 4;

  /** Enough for a search tree with a level for every task. */
  private static final long STACK_BYTES = 16 << 20;

  private final Instance instance;
  private final ExactSolver.Limit limit;
  private final Consumer<Bounds> listener;
  private final long started = System.nanoTime();
  private final List<WorkerBracket> brackets = new ArrayList<>();
  private final Phaser slices =
      new Phaser() {
        @Override
        protected boolean onAdvance(int phase, int parties) {
          brackets.forEach(bracket -> pool(bracket.known));
          return false;
        }
      };
  private Bounds pooled;
  private volatile boolean abandoned;

  Lockstep(Instance instance, Bounds known, ExactSolver.Limit limit, Consumer<Bounds> listener) {
    this.instance = instance;
    this.pooled = known;
    this.limit = limit;
    this.listener = listener;
  }

  Bounds run(List<ExactSolver.Worker> workers) throws InterruptedException {
    List<FutureTask<Boolean>> tasks = new ArrayList<>();
    for (ExactSolver.Worker worker : workers) {
      WorkerBracket bracket = new WorkerBracket(pooled);
      brackets.add(bracket);
      slices.register();
      tasks.add(new FutureTask<>(() -> bracket.runWith(worker), true));
    }
    tasks.forEach(task -> new Thread(null, task, "bound", STACK_BYTES).start());
    try {
      for (FutureTask<Boolean> task : tasks) {
        task.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException("the exact search failed", e);
    } finally {
      abandoned = true;
      tasks.forEach(task -> task.cancel(true));
    }
    return pool(pooled);
  }

  private synchronized Bounds pool(Bounds more) {
    Bounds before = pooled;
    pooled = pooled.with(more);
    if (pooled.upper() < before.upper()) {
      listener.accept(pooled);
    }
    return pooled;
  }

  /** One worker's view. */
  private final class WorkerBracket implements Bracket {
    private Bounds known;
    private long work;
    private long sliceEnd = SHORTEST_SLICE;
    private boolean running;

    WorkerBracket(Bounds known) {
      this.known = known;
      this.running = isOpen();
    }

    void runWith(ExactSolver.Worker worker) {
      boolean failed = true;
      try {
        worker.run(this);
        failed = false;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } finally {
        if (failed) {
          abandoned = true;
        }
        if (limit.timed()) {
          pool(known);
        }
        slices.arriveAndDeregister();
      }
    }

    private boolean isOpen() {
      return known.lower() < known.upper() && !limit.enough().test(known);
    }

    private void learn(Bounds more) {
      known = known.with(more);
      running = running && isOpen();
    }

    @Override
    public boolean spend(long more) {
      work += more;
      while (running && work >= sliceEnd) {
        if (limit.timed()) {
          sliceEnd = work + SHORTEST_SLICE;
          learn(pool(known));
          running &= System.nanoTime() - started < limit.nanos() && !abandoned;
        } else {
          slices.arriveAndAwaitAdvance();
          // This cannot change before the next slice ends, which waits for this worker too.
          learn(pooled);
          running &= sliceEnd < limit.nanos() && !abandoned;
          sliceEnd = Math.min(limit.nanos(), sliceEnd + SHORTEST_SLICE + sliceEnd / GROWTH);
        }
      }
      return running;
    }

    @Override
    public long lower() {
      return known.lower();
    }

    @Override
    public long upper() {
      return known.upper();
    }

    @Override
    public int[] best() {
      return known.best();
    }

    @Override
    public void offer(int[] machineOf) {
      long makespan = instance.makespan(machineOf);
      if (makespan < upper()) {
        learn(new Bounds(0, 0, known.taskPrices(), makespan, machineOf.clone()));
      }
    }

    @Override
    public void excludeBySearch(long trial) {
      learn(new Bounds(trial + 1, 0, known.taskPrices(), upper(), best()));
    }

    @Override
    public void excludeByPrices(long trial, long[] taskPrices) {
      learn(new Bounds(trial + 1, trial + 1, taskPrices.clone(), upper(), best()));
    }
  }
}
