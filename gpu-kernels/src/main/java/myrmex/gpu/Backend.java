package myrmex.gpu;

/** One device's implementation of a {@link Kernel}: a CUDA launcher, or its Java twin. */
interface Backend<I, O> extends AutoCloseable {
  O run(I input) throws InterruptedException;

  /** How many ants it takes to keep the hardware busy. */
  int width();

  @Override
  void close();
}
