package myrmex.colony;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** Numbers equal things alike, and lists who shares a number. */
final class Groups {
  private Groups() {}

  /** For each of {@code size} things, a number from 0 that it shares with those of an equal key. */
  static int[] number(int size, IntFunction<Object> key) {
    Map<Object, Integer> numbers = new HashMap<>();
    int[] group = new int[size];
    for (int i = 0; i < size; i++) {
      group[i] = numbers.computeIfAbsent(key.apply(i), unused -> numbers.size());
    }
    return group;
  }

  /** The members of each group, in rising order. */
  static int[][] members(int[] group, int groups) {
    int[] size = new int[groups];
    Arrays.stream(group).forEach(g -> size[g]++);
    int[][] members = Arrays.stream(size).mapToObj(int[]::new).toArray(int[][]::new);
    for (int i = group.length - 1; i >= 0; i--) {
      members[group[i]][--size[group[i]]] = i;
    }
    return members;
  }
}
