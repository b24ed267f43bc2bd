package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Sorts numbered things by a key. */
final class Order {
  private Order() {}

  /** The numbers from 0 up to {@code size} by rising key. Equal keys keep their order. */
  static int[] rising(int size, IntToDoubleFunction key) {
    int[] order = IntStream.range(0, size).toArray();
    DoubleArrays.radixSortIndirect(
        order, IntStream.range(0, size).mapToDouble(key).toArray(), true);
    return order;
  }
}
