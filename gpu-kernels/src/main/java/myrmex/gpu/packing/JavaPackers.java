package myrmex.gpu.packing;

import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntThreads;
import myrmex.gpu.ant.BestAnts;
import myrmex.gpu.driver.Backend;

/** The packing kernel on the CPU. */
final class JavaPackers implements Backend<PackGeneration, Ant> {
  private final int[][] rows;
  private final int[] capacity;
  private final AntThreads pool;

  JavaPackers(Weights weights, int threads) {
    rows = weights.rows();
    capacity = weights.capacities().get(0);
    pool = new AntThreads(threads);
  }

  @Override
  public Ant run(PackGeneration generation) throws InterruptedException {
    BestAnts best = new BestAnts(1);
    pool.walk(
        generation.ants(),
        () ->
            number -> {
              JavaPacker ant = new JavaPacker(rows, capacity, generation, number);
              best.offer(number, ant.walk(), ant::placement);
            });
    return best.list().get(0);
  }

  @Override
  public int width() {
    return pool.threads();
  }

  @Override
  public void close() {
    pool.close();
  }
}
