package myrmex.gpu;

/** The packing kernel on the CPU. */
final class JavaPackers implements PackKernel {
  private final int[][] rows;
  private final int[] capacity;
  private final String device;
  private final Workers workers;

  JavaPackers(Weights weights, int threads, String device) {
    this.device = device;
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
  public String device() {
    return device;
  }

  @Override
  public void close() {
    workers.close();
  }
}
