package myrmex.colony.bound;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;

/**
 * Runs workers on threads of their own, and pools their findings after each slice of work. Under a
 * limit in counted work they wait for each other there, so that the result does not depend on which
 * is faster.
 */
final class Lockstep {
  private static final long SHORTEST_SLICE = 200_000;

  /** Workers that wait for each other take slices of this share of the work behind them. */
  private static final int GROWTH = 4;

  /** Enough for a search tree with a level for every task. */
  private static final long STACK_BYTES = 16 << 20;

  private final Instance instance;
  private final Prover.Limit limit;
  private final Consumer<Findings> listener;
  private final long started = System.nanoTime();
  private final List<Share> shares = new ArrayList<>();
  private final Phaser slices =
      new Phaser() {
        @Override
        protected boolean onAdvance(int phase, int parties) {
          shares.forEach(share -> pool(share.known));
          return false;
        }
      };
  private Findings pooled;
  private volatile boolean abandoned;

  Lockstep(Instance instance, Findings known, Prover.Limit limit, Consumer<Findings> listener) {
    this.instance = instance;
    this.pooled = known;
    this.limit = limit;
    this.listener = listener;
  }

  Findings run(List<Prover.Worker> workers) throws InterruptedException {
    List<FutureTask<Boolean>> tasks = new ArrayList<>();
    for (Prover.Worker worker : workers) {
      Share share = new Share(pooled);
      shares.add(share);
      slices.register();
      tasks.add(new FutureTask<>(() -> share.lendTo(worker), true));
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

  private synchronized Findings pool(Findings more) {
    Findings before = pooled;
    pooled = pooled.with(more);
    if (pooled.upper() < before.upper()) {
      listener.accept(pooled);
    }
    return pooled;
  }

  /** One worker's view. */
  private final class Share implements Bracket {
    private Findings known;
    private long work;
    private long sliceEnd = SHORTEST_SLICE;
    private boolean running;

    Share(Findings known) {
      this.known = known;
      this.running = isOpen();
    }

    void lendTo(Prover.Worker worker) {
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

    private void learn(Findings more) {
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
        learn(new Findings(0, 0, known.taskPrices(), makespan, machineOf.clone()));
      }
    }

    @Override
    public void excludeBySearch(long trial) {
      learn(new Findings(trial + 1, 0, known.taskPrices(), upper(), best()));
    }

    @Override
    public void excludeByPrices(long trial, long[] taskPrices) {
      learn(new Findings(trial + 1, trial + 1, taskPrices.clone(), upper(), best()));
    }
  }
}
