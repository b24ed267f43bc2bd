package myrmex.jobs.schedule;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.colony.Improvement;
import myrmex.colony.Solution;
import myrmex.colony.Task;
import myrmex.colony.TimelineSolution;
import myrmex.colony.Timetable;
import myrmex.colony.Workload;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.FleetBatch;
import myrmex.core.CsvOutput;
import myrmex.core.Fleet;
import myrmex.jobs.stage.Workspace;

/** The CSV files of the schedule stage. */
record ScheduleFiles(Workspace workspace, Batch batch, TimelineSolution solution) {

  void writeAssignment(String name, Timetable timetable) throws IOException {
    FleetBatch.Origin origin = batch instanceof FleetBatch onFleet ? onFleet.origin() : null;
    List<String> header =
        new ArrayList<>(List.of("task", "machine", "start", "end", "cost", "lateness"));
    if (origin != null) {
      header.addAll(List.of("vm_type", "time_s"));
      header.addAll(origin.keyColumns());
    }
    Workload workload = solution.workload();
    boolean releases = workload.hasReleaseTimes();
    if (releases) {
      header.addAll(List.of("release", "wait"));
    }
    List<? extends Task> sharing =
        batch instanceof FleetBatch onFleet && workload.requests().canShare()
            ? onFleet.tasks()
            : null;
    if (sharing != null) {
      header.addAll(List.of("cpu", "memory"));
    }
    try (CsvOutput csv = workspace.createCsv(name, header)) {
      List<Object> cells = new ArrayList<>();
      for (int task = 0; task < batch.problem().tasks(); task++) {
        int machine = timetable.schedule().machineOf(task);
        cells.clear();
        Collections.addAll(
            cells,
            batch.taskName(task),
            batch.machineName(machine),
            timetable.start(task),
            timetable.end(task),
            timetable.cost(task),
            timetable.lateness(task));
        if (origin != null) {
          Collections.addAll(cells, batch.typeName(machine), batch.problem().time(task, machine));
          cells.addAll(origin.key().apply(task));
        }
        if (releases) {
          double release = workload.release(task);
          Collections.addAll(cells, release, timetable.start(task) - release);
        }
        if (sharing != null) {
          Collections.addAll(cells, sharing.get(task).cpu(), sharing.get(task).memory());
        }
        csv.row(cells.toArray());
      }
    }
  }

  /** Machine prices prove a bound only where each machine runs one task at a time. */
  void writeMachines() throws IOException {
    Solution priced = solution.assignment().orElse(null);
    Fleet shared =
        batch instanceof FleetBatch onFleet && solution.workload().requests().canShare()
            ? onFleet.fleet().fleet()
            : null;
    List<String> header = new ArrayList<>(List.of("machine", "load", "bound_price"));
    if (shared != null) {
      header.addAll(List.of("cpu", "memory"));
    }
    try (CsvOutput csv = workspace.createCsv("machines.csv", header)) {
      for (int machine = 0; machine < batch.problem().machines(); machine++) {
        List<Object> cells = new ArrayList<>();
        Collections.addAll(
            cells,
            batch.machineName(machine),
            solution.timetable().load(machine),
            priced == null ? "" : priced.objectivePrice(machine));
        if (shared != null) {
          Collections.addAll(cells, shared.typeOf(machine).cpu(), shared.typeOf(machine).memory());
        }
        csv.row(cells.toArray());
      }
    }
  }

  /** Only where they prove more than the machines' prices do. */
  void writeTaskPrices() throws IOException {
    List<Long> prices =
        solution.assignment().map(found -> found.proof().taskPrices()).orElse(List.of());
    if (prices.isEmpty()) {
      return;
    }
    try (CsvOutput csv = workspace.createCsv("task-prices.csv", List.of("task", "bound_price"))) {
      for (int task = 0; task < prices.size(); task++) {
        csv.row(batch.taskName(task), prices.get(task));
      }
    }
  }

  void writeConvergence() throws IOException {
    double bound = solution.bound();
    String objective =
        switch (solution.goal().objective()) {
          case MAKESPAN -> "makespan";
          case COST -> "cost";
          case MEAN_WAIT -> "mean_wait_s";
        };
    try (CsvOutput csv =
        workspace.createCsv("convergence.csv", List.of("seconds", objective, "gap"))) {
      for (Improvement found : solution.history()) {
        double gap = found.value() <= bound ? 0 : found.value() / bound - 1;
        csv.row(found.seconds(), found.value(), Double.isFinite(gap) ? gap : "");
      }
    }
  }

  /** A row for each type and price. */
  void writePrices(Timetable fixed, Timetable elastic) throws IOException {
    Map<List<Object>, List<Integer>> types = new LinkedHashMap<>();
    for (int machine = 0; machine < batch.problem().machines(); machine++) {
      List<Object> key =
          List.of(batch.typeName(machine), asGiven(fixed, machine), asGiven(elastic, machine));
      types.computeIfAbsent(key, unused -> new ArrayList<>()).add(machine);
    }
    try (CsvOutput csv =
        workspace.createCsv(
            "prices.csv",
            List.of(
                "type",
                "fixed_price",
                "elastic_price",
                "machines",
                "fixed_mean_load",
                "elastic_mean_load"))) {
      types.forEach(
          (key, machines) ->
              csv.row(
                  key.get(0),
                  key.get(1),
                  key.get(2),
                  machines.size(),
                  meanLoad(fixed, machines),
                  meanLoad(elastic, machines)));
    }
  }

  /** Rounded so that 0.04 an hour, having been a price a second, is 0.04 again. */
  private double asGiven(Timetable timetable, int machine) {
    return new BigDecimal(timetable.price(machine) * batch.pricedTime(), new MathContext(12))
        .doubleValue();
  }

  private static double meanLoad(Timetable timetable, List<Integer> machines) {
    return machines.stream().mapToDouble(timetable::load).average().orElseThrow();
  }
}
