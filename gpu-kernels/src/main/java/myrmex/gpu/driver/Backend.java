package myrmex.gpu.driver;

import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One device's implementation of a {@link Kernel}: a CUDA launcher, or its Java twin. */
public interface Backend<I, O> extends AutoCloseable {
  O run(I input) throws InterruptedException;

  /** A launcher gives up, with no result, if it is overdue between two launches. */
  default Optional<O> run(I input, BooleanSupplier overdue) throws InterruptedException {
    return Optional.of(run(input));
  }

  /** How many ants it takes to keep the hardware busy. */
  int width();

  @Override
  void close();
}
