package myrmex.gpu.packing;

import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.BestAnts;
import myrmex.gpu.ant.Workers;
import myrmex.gpu.driver.Backend;

/** The packing kernel on the CPU. */
public final class JavaPackers implements Backend<PackOrders, Ant> {
  private final int[][] rows;
  private final int[] capacity;
  private final Workers workers;

  public JavaPackers(Weights weights, int threads) {
    rows = weights.rows();
    capacity = weights.capacity();
    workers = new Workers(threads);
  }

  @Override
  public Ant run(PackOrders orders) throws InterruptedException {
    BestAnts best = new BestAnts(1);
    workers.walk(
        orders.ants(),
        () ->
            number -> {
              JavaPacker ant = new JavaPacker(rows, capacity, orders, number);
              best.offer(number, ant.walk(), ant::placement);
            });
    return best.list().get(0);
  }

  @Override
  public int width() {
    return workers.threads();
  }

  @Override
  public void close() {
    workers.close();
  }
}
