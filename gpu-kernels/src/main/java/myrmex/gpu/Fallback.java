package myrmex.gpu;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A GPU kernel for as long as there is a GPU that works, and then its Java twin, which gives the
 * same bits.
 */
final class Fallback<K> {
  @FunctionalInterface
  interface Call<K, R, E extends Exception> {
    R on(K kernel) throws E;
  }

  private final Function<String, K> twin;
  private final Consumer<K> close;
  private K current;

  /** The twin is made from the name of its device. */
  Fallback(Supplier<K> gpu, Function<String, K> twin, Consumer<K> close) {
    this.twin = twin;
    this.close = close;
    try {
      current = gpu.get();
    } catch (GpuUnavailableException e) {
      current = twin.apply(deviceAfter(e));
    }
  }

  K current() {
    return current;
  }

  <R, E extends Exception> R call(Call<K, R, E> call) throws E {
    try {
      return call.on(current);
    } catch (GpuUnavailableException e) {
      close.accept(current);
      current = twin.apply(deviceAfter(e));
      return call.on(current);
    }
  }

  private static String deviceAfter(GpuUnavailableException cause) {
    return "cpu (" + cause.getMessage() + ")";
  }
}
