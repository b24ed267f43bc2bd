package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;
import myrmex.core.Curve;
import myrmex.core.TextTable;

/**
 * Plans a synthetic batch on VMs whose background load is real, and simulates the plan under the
 * load that really came.
 */
final class PlannedLoad {
  private static final int VMS = 100;
  private static final int TASKS = 5000;
  private static final double MEAN_SECONDS = 55;
  private static final double HIGHEST_LOAD = 0.95;

  /**
   * How many points of each curve are known when the batch starts. What follows is in the test
   * part.
   */
  private static final List<Integer> STARTS = List.of(230, 243, 256);

  private static final String NONE = "none";
  private static final List<String> PLANS = List.of(NONE, "persistence", "default", "upper");

  private PlannedLoad() {}

  /** The models are those of the seeds from 1 on. */
  static String measure(Bench bench, Path tables, List<Run> models)
      throws IOException, InterruptedException {
    List<Curve> curves = RealCurves.read(bench);
    double[][] planned = new double[PLANS.size()][models.size()];
    double[][] realised = new double[PLANS.size()][models.size()];
    for (int seed = 0; seed < models.size(); seed++) {
      Random random = new Random(seed + 1);
      Collections.shuffle(curves, random);
      List<Curve> loads = curves.subList(0, VMS);
      double[] durations =
          random.doubles(TASKS).map(draw -> -MEAN_SECONDS * Math.log(1 - draw)).toArray();
      List<Object> schedule =
          List.of(
              "schedule",
              "--exclusive",
              "--tasks",
              writeTasks(bench, durations),
              "--fleet",
              writeFleet(bench, loads),
              "--time",
              bench.timeOption(1),
              "--device",
              "cpu");
      for (int start : STARTS) {
        Run forecast =
            bench.myrmex(
                Forecasts.HEAP,
                "predict",
                "--model",
                models.get(seed).folder(),
                "--input",
                tables,
                "--horizon",
                24,
                "--until",
                (start - 1) * RealCurves.STEP_SECONDS);
        for (int plan = 0; plan < PLANS.size(); plan++) {
          List<Object> command = new ArrayList<>(schedule);
          if (!PLANS.get(plan).equals(NONE)) {
            command.addAll(
                List.of("--forecast", forecast.folder(), "--forecast-by", PLANS.get(plan)));
          }
          Run run = bench.myrmex(Forecasts.HEAP, command.toArray());
          planned[plan][seed] += run.summary().path("makespan").asDouble() / STARTS.size();
          realised[plan][seed] +=
              replay(run.folder().resolve("assignment.csv"), durations, loads, start)
                  / STARTS.size();
        }
      }
    }
    Table table =
        new Table("Planned with", "Planned makespan", "Makespan under the true load, simulated");
    for (int plan = 0; plan < PLANS.size(); plan++) {
      String name =
          PLANS.get(plan).equals(NONE) ? "No forecast" : "`--forecast-by " + PLANS.get(plan) + "`";
      table.row(
          name, Table.number(0, planned[plan]) + " s", Table.number(0, realised[plan]) + " s");
    }
    return table.toString();
  }

  private static Path writeTasks(Bench bench, double[] durations) throws IOException {
    return Files.write(
        bench.scratch("tasks.csv"),
        Stream.concat(
                Stream.of("id,duration"),
                IntStream.range(0, TASKS).mapToObj(task -> task + "," + durations[task]))
            .toList());
  }

  private static Path writeFleet(Bench bench, List<Curve> loads) throws IOException {
    return Files.write(
        bench.scratch("fleet.csv"),
        Stream.concat(
                Stream.of("type,count,speed,cpu,memory,price,background"),
                loads.stream().map(load -> "vm,1,1,1,1,1," + load.name()))
            .toList());
  }

  private static double replay(Path assignment, double[] durations, List<Curve> loads, int start)
      throws IOException {
    double[] work = new double[VMS];
    try (TextTable rows =
        TextTable.open(
            Files.newInputStream(assignment), assignment.toString(), List.of("task", "machine"))) {
      for (TextTable.Row row; (row = rows.next()) != null; ) {
        work[Integer.parseInt(row.text("machine").orElseThrow().substring("vm-".length()))] +=
            durations[(int) row.number("task")];
      }
    }
    return IntStream.range(0, VMS)
        .mapToDouble(vm -> finish(work[vm], loads.get(vm), start))
        .max()
        .orElseThrow();
  }

  /**
   * The seconds that a VM of speed 1 takes for this work beside a load in percent, from this point
   * of it on. Past its end the last load holds.
   */
  static double finish(double work, Curve load, int start) {
    double left = work;
    for (int step = 0; ; step++) {
      double free =
          1 - Math.min(HIGHEST_LOAD, load.value(Math.min(start + step, load.size() - 1)) / 100);
      if (left <= free * load.stepSeconds()) {
        return (double) step * load.stepSeconds() + left / free;
      }
      left -= free * load.stepSeconds();
    }
  }
}
