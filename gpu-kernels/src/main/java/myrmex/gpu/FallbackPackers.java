package myrmex.gpu;

/** The kernel of {@link Device#AUTO}. */
record FallbackPackers(Fallback<PackKernel> either) implements PackKernel {
  @Override
  public Ant run(PackOrders orders) throws InterruptedException {
    return either.call(kernel -> kernel.run(orders));
  }

  @Override
  public int width() {
    return either.current().width();
  }

  @Override
  public String device() {
    return either.current().device();
  }

  @Override
  public void close() {
    either.current().close();
  }
}
