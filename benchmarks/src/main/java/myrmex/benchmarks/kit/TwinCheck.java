package myrmex.benchmarks.kit;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import myrmex.benchmarks.harness.Table;
import myrmex.gpu.Device;

/**
 * Gives the same work to the GPU and to its twin, in rising sizes for as long as time allows, and
 * demands the same bits.
 *
 * @param idle work too small to change the start, whose result shows whether a match says anything
 */
record TwinCheck(String name, Work idle, List<Work> sizes) {
  /** A size may take this many times as long as the one before. */
  private static final int GROWTH = 8;

  /** All that a kernel decided, and the device that it says it ran on. */
  record Result(long[] bits, String device) {}

  @FunctionalInterface
  interface Call {
    Result on(Device device) throws IOException, InterruptedException;
  }

  record Work(String label, Call call) {}

  private record Match(Work work, boolean changed, double twinSeconds, double gpuSeconds) {}

  static Table emptyTable() {
    return new Table("Check", "Largest work", "GPU against twin", "Cores", "GPU");
  }

  /**
   * Adds a row for the largest size that finished.
   *
   * @throws CheckFailedException if the two differ, or not even the smallest size finished
   */
  void run(TimeLimit limit, Table table) throws IOException, InterruptedException {
    Optional<Result> start = limit.run(() -> idle.call.on(Device.CPU));
    Match largest = null;
    for (Work work : sizes) {
      Optional<Match> match =
          start.isEmpty() ? Optional.empty() : limit.run(() -> compare(work, start.get()));
      if (match.isEmpty()) {
        break;
      }
      largest = match.get();
      if (GROWTH * (largest.twinSeconds + largest.gpuSeconds) > limit.secondsLeft()) {
        break;
      }
    }
    if (largest == null) {
      throw new CheckFailedException(name + " did not finish its smallest size in time");
    }
    table.row(
        name,
        largest.work.label,
        largest.changed ? "identical" : "identical, but neither changed its start",
        Table.duration(largest.twinSeconds),
        Table.duration(largest.gpuSeconds));
  }

  private Match compare(Work work, Result start) throws IOException, InterruptedException {
    long began = System.nanoTime();
    Result twin = work.call.on(Device.CPU);
    long between = System.nanoTime();
    Result gpu = work.call.on(Device.GPU);
    long ended = System.nanoTime();
    CheckFailedException.requireGpu(name, gpu.device);
    int first = Arrays.mismatch(twin.bits, gpu.bits);
    if (first >= 0) {
      throw new CheckFailedException(
          "mismatch in %s, with %s: the GPU and its twin first differ at value %d of %d"
              .formatted(name, work.label, first, twin.bits.length));
    }
    return new Match(
        work,
        !Arrays.equals(start.bits, twin.bits),
        (between - began) / 1e9,
        (ended - between) / 1e9);
  }
}
