package myrmex.colony.bound;

import java.util.Arrays;

/**
 * A pigeonhole bound for one type. Of the k = q·m + r longest tasks, with r from 1 to m, some r
 * machines hold r·(q + 1), so the shortest r·(q + 1) of the k must fit r machines.
 *
 * <p>As prices for a trial C: min(time, θ) + q·θ − C for each of the k, where θ is the longest of
 * those r·(q + 1). A machine with s of them collects at most min(C, s·θ) + s·(q·θ − C).
 */
final class CountingBound {
  private CountingBound() {}

  static void raise(Instance instance, Bracket bracket, WorkMeter meter) {
    int machines = instance.machines()[0];
    long[] sorted = instance.time()[0].clone();
    Arrays.sort(sorted);
    int tasks = sorted.length;
    long[] before = new long[tasks + 1];
    for (int i = 0; i < tasks; i++) {
      before[i + 1] = before[i] + sorted[i];
    }
    meter.add(100L * tasks);
    for (int first = 0; first < tasks - machines && meter.add(20); first++) {
      if (first > 0 && sorted[first] == sorted[first - 1]) {
        continue; // Equal tasks get equal prices.
      }
      int q = (tasks - first - 1) / machines;
      int r = tasks - first - q * machines;
      int end = first + r * (q + 1);
      long trial = Math.min(Math.floorDiv(before[end] - before[first] - 1, r), Instance.LONGEST);
      // Prices of over 40 bits are rounded down, and may then prove a little less.
      for (long back = 1; trial >= bracket.lower() && back < 1 << 16; trial -= back, back *= 4) {
        int most = 0;
        while (first + most < tasks && before[first + most + 1] - before[first] <= trial) {
          most++;
        }
        exclude(instance, bracket, trial, sorted[first], sorted[end - 1], q, most);
        meter.add(6L * tasks);
      }
    }
  }

  /** Prices the tasks of at least {@code shortest}, of which {@code most} fit one machine. */
  private static void exclude(
      Instance instance, Bracket bracket, long trial, long shortest, long cap, int q, int most) {
    long offset = q * cap - trial;
    if (offset > Instance.LONGEST) {
      return; // The products below could overflow.
    }
    long collected = 0;
    for (int held = 1; held <= most; held++) {
      collected = Math.max(collected, Math.min(trial, held * cap) + held * offset);
    }
    int shift = Math.max(0, 24 - Long.numberOfLeadingZeros(Math.max(0, cap + offset)));
    long[] time = instance.time()[0];
    long[] prices = new long[time.length];
    long sum = 0;
    for (int task = 0; task < time.length; task++) {
      if (time[task] >= shortest) {
        prices[task] = Math.max(0, Math.min(time[task], cap) + offset) >> shift;
        sum += prices[task];
      }
    }
    if (sum > 0 && (sum - 1) / instance.machines()[0] >= collected >> shift) {
      bracket.excludeByPrices(trial, prices);
    }
  }
}
