package myrmex.colony.risk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import myrmex.colony.estate.Estate;
import myrmex.colony.packing.Demands;
import org.apache.commons.math3.stat.StatUtils;

/** Sums of the rows that series have. */
final class Rows {
  private Rows() {}

  static void add(double[] sum, double[] row, double factor) {
    for (int place = 0; place < sum.length; place++) {
      sum[place] += factor * row[place];
    }
  }

  static double[] sum(List<double[]> rows, int[] chosen) {
    double[] sum = new double[rows.get(0).length];
    for (int one : chosen) {
      add(sum, rows.get(one), 1);
    }
    return sum;
  }

  /** A level for a metric of a series. */
  interface Level {
    double of(int one, int metric, double peak);
  }

  /** The same series, each at one level of each metric. */
  static Demands atOneTime(Demands loads, Level level) {
    int steps = loads.times().length;
    List<double[]> rows = new ArrayList<>();
    for (int one = 0; one < loads.size(); one++) {
      double[] row = new double[loads.metrics().size()];
      for (int metric = 0; metric < row.length; metric++) {
        row[metric] =
            level.of(one, metric, StatUtils.max(loads.values().get(one), metric * steps, steps));
      }
      rows.add(row);
    }
    return new Demands(
        loads.series(), loads.metrics(), loads.capacity(), new long[] {loads.times()[0]}, rows);
  }

  /** What a placement puts on each host that it uses. */
  static SortedMap<Integer, int[]> byHost(int[] hostOf) {
    SortedMap<Integer, IntArrayList> lists = new TreeMap<>();
    for (int one = 0; one < hostOf.length; one++) {
      lists.computeIfAbsent(hostOf[one], host -> new IntArrayList()).add(one);
    }
    SortedMap<Integer, int[]> members = new TreeMap<>();
    lists.forEach((host, list) -> members.put(host, list.toIntArray()));
    members.remove(Estate.NONE);
    return members;
  }
}
