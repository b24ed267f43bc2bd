package myrmex.gpu.packing;

import java.util.stream.Stream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntThreads;
import myrmex.gpu.ant.BestAnts;
import myrmex.gpu.driver.Backend;

/** The packing kernel on the CPU. */
final class JavaPackers implements Backend<PackGeneration, Ant> {
  private final int[][] rows;
  private final int[][] limitsOf;
  private final Weights weights;
  private final AntThreads pool;

  JavaPackers(Weights weights, int threads) {
    rows = weights.rows();
    limitsOf =
        Stream.concat(weights.limitsOf().stream(), Stream.of(new int[0])).toArray(int[][]::new);
    this.weights = weights;
    pool = new AntThreads(threads);
  }

  @Override
  public Ant run(PackGeneration generation) throws InterruptedException {
    BestAnts best = new BestAnts(1);
    pool.walk(
        generation.ants(),
        () ->
            number -> {
              JavaPacker ant =
                  new JavaPacker(
                      new HostTable(rows, limitsOf, weights, generation), generation, number);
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
