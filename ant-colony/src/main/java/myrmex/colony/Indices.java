package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** Sorts and groups things that are numbered from 0. */
public final class Indices {
  private Indices() {}

  /** The numbers below {@code size} by rising key. Equal keys keep their order. */
  public static int[] sortedBy(int size, IntToDoubleFunction key) {
    int[] order = new int[size];
    double[] keys = new double[size];
    for (int i = 0; i < size; i++) {
      order[i] = i;
      keys[i] = key.applyAsDouble(i);
    }
    DoubleArrays.radixSortIndirect(order, keys, true);
    return order;
  }

  /** Each thing's group. Groups are numbered from 0, in the order in which their keys appear. */
  static int[] groupBy(int size, IntFunction<Object> key) {
    Map<Object, Integer> numbers = new HashMap<>();
    int[] group = new int[size];
    for (int i = 0; i < size; i++) {
      group[i] = numbers.computeIfAbsent(key.apply(i), unused -> numbers.size());
    }
    return group;
  }

  /** The members of each group, in rising order. */
  public static int[][] members(int[] group, int groups) {
    int[] size = new int[groups];
    for (int own : group) {
      size[own]++;
    }
    int[][] members = Arrays.stream(size).mapToObj(int[]::new).toArray(int[][]::new);
    for (int i = group.length - 1; i >= 0; i--) {
      members[group[i]][--size[group[i]]] = i;
    }
    return members;
  }
}
