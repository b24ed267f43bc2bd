package myrmex.benchmarks.kit;

import static myrmex.benchmarks.kit.Comparison.Entry.cores;
import static myrmex.benchmarks.kit.Comparison.Entry.gpu;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import myrmex.benchmarks.harness.Published;
import myrmex.benchmarks.harness.Table;
import myrmex.colony.Mechanism;
import myrmex.gpu.Device;

/**
 * What the kit checks and measures.
 *
 * @param warmUp is run before the comparisons, and not reported
 */
record Plan(List<TwinCheck> checks, Comparison warmUp, List<Comparison> comparisons) {
  static Plan read(Path data) throws IOException {
    List<KitBatch> sample = KitBatch.of(Published.sample(data));
    KitBatch smallest = sample.get(0);
    KitBatch largest = sample.get(sample.size() - 1);
    KitBatch shared = KitBatch.googleBatch(data);
    KitBatch google = shared.exclusive();
    return new Plan(
        List.of(
            KernelChecks.centroids(),
            KernelChecks.packing(),
            KernelChecks.ants(smallest),
            KernelChecks.ants(largest),
            KernelChecks.ants(shared),
            KernelChecks.ants(google),
            // Only from a poor start does a short search change this batch's schedule.
            KernelChecks.ants(google, Mechanism.SEEDING, Mechanism.PRICES)),
        new Comparison("Warm-up", List.of(smallest), 1, true, List.of(cores(1), gpu(0.5))),
        List.of(
            speed(smallest, 1),
            speed(largest, 1),
            speed(google, 4),
            speed(shared, 5),
            quality(data, "512x16", 3, List.of(cores(0.1), cores(0.5), gpu(0.1))),
            quality(data, "2048x64", 2, List.of(cores(0.2), cores(2), gpu(0.2), gpu(2))),
            new Comparison(
                "Width: ants alone, on four published instances",
                sample,
                2,
                false,
                List.of(cores(1), wide(16), wide(264), wide(2112)))));
  }

  private static Comparison speed(KitBatch batch, double seconds) {
    return new Comparison(
        "Speed: ants alone, on " + batch.label(),
        List.of(batch),
        3,
        false,
        List.of(cores(seconds), gpu(seconds)));
  }

  private static Comparison quality(
      Path data, String shape, int seeds, List<Comparison.Entry> entries) throws IOException {
    List<Published> instances = Published.list(data, shape);
    return new Comparison(
        "Quality: %d instances of %s, whose records have a mean gap of %s"
            .formatted(instances.size(), shape, Table.percent(Published.meanRecordGap(instances))),
        KitBatch.of(instances),
        seeds,
        true,
        entries);
  }

  private static Comparison.Entry wide(int ants) {
    return new Comparison.Entry(Device.GPU, 1, ants);
  }
}
