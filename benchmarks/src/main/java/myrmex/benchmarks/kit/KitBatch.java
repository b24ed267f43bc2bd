package myrmex.benchmarks.kit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.zip.GZIPInputStream;
import myrmex.benchmarks.harness.Published;
import myrmex.benchmarks.harness.Table;
import myrmex.colony.Task;
import myrmex.colony.TimelineSolution;
import myrmex.colony.Workload;
import myrmex.core.Fleet;
import myrmex.core.TextTable;

/** A real problem from the kit's data, in memory. */
record KitBatch(String label, Workload workload, OptionalDouble listedBound) {
  static List<KitBatch> of(List<Published> instances) throws IOException {
    List<KitBatch> batches = new ArrayList<>();
    for (Published instance : instances) {
      batches.add(
          new KitBatch(instance.label(), Workload.of(instance.read()), instance.listedBound()));
    }
    return batches;
  }

  /** The finished runs of the Google 2011 trace, on the default fleet. */
  static KitBatch googleBatch(Path data) throws IOException {
    Path batch = data.resolve("google-2011.csv.gz");
    List<Task> tasks = new ArrayList<>();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(batch));
        TextTable table =
            TextTable.open(in, batch.toString(), List.of("id", "duration_s", "cpu", "memory"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        tasks.add(
            Task.of(
                row.text("id").orElseThrow(),
                row.number("duration_s"),
                row.number("cpu"),
                row.number("memory")));
      }
    }
    Path fleet = data.resolve("fleet.csv");
    try (InputStream in = Files.newInputStream(fleet)) {
      return new KitBatch(
          "the Google batch of " + Table.count(tasks.size()) + " tasks on shared VMs",
          Workload.of(Fleet.read(in, fleet.toString()), tasks),
          OptionalDouble.empty());
    }
  }

  /** One task at a time on each machine. */
  KitBatch exclusive() {
    return new KitBatch(label.replace(" on shared VMs", ""), workload.exclusive(), listedBound);
  }

  /** To the listed bound if there is one, and otherwise to the solution's own. */
  double gap(TimelineSolution solution) {
    return solution.makespan() / listedBound.orElse(solution.bound()) - 1;
  }
}
