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
import myrmex.colony.Problem;
import myrmex.colony.Solution;
import myrmex.colony.Task;
import myrmex.core.Fleet;
import myrmex.core.TextTable;

/** A real problem from the kit's data, in memory. */
record Workload(String label, Problem problem, OptionalDouble listedBound) {
  static List<Workload> of(List<Published> instances) throws IOException {
    List<Workload> workloads = new ArrayList<>();
    for (Published instance : instances) {
      workloads.add(new Workload(instance.label(), instance.read(), instance.listedBound()));
    }
    return workloads;
  }

  /** The finished runs of the Google 2011 trace, on the default fleet. */
  static Workload googleBatch(Path data) throws IOException {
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
      return new Workload(
          "the Google batch of " + Table.count(tasks.size()) + " tasks",
          Problem.ofFleet(Fleet.read(in, fleet.toString()), tasks),
          OptionalDouble.empty());
    }
  }

  /** To the listed bound if there is one, and otherwise to the solution's own. */
  double gap(Solution solution) {
    return solution.makespan() / listedBound.orElse(solution.lowerBound()) - 1;
  }
}
