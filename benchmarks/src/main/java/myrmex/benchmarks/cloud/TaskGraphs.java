package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.JsonLines;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;
import myrmex.colony.Algorithm;
import myrmex.colony.Scheduler;
import myrmex.colony.TimelineSolution;
import myrmex.colony.batch.MatrixBatch;
import myrmex.core.dag.DagBuilder;
import myrmex.gpu.Device;

/** Small task graphs on identical machines, whose optima are stated. */
public final class TaskGraphs {
  private static final int SECONDS = 1;
  private static final int GRAPHS = 300;

  /** CP-SAT gets every so many graphs. */
  private static final int SAMPLE = 5;

  /** An edge is a parent, a child and a transfer's time. Tasks count from 1. */
  record Graph(String name, double optimum, List<List<Double>> cost, List<List<Integer>> edges) {
    Case asCase() {
      if (cost.stream().anyMatch(row -> row.stream().distinct().count() > 1)) {
        throw new IllegalStateException(name + " has machines that differ");
      }
      return new Case(
          name,
          IntStream.range(0, cost.size())
              .mapToObj(task -> new Job(Integer.toString(task + 1), cost.get(task).get(0), 0, 0, 0))
              .toList(),
          Collections.nCopies(cost.get(0).size(), new Vm("", "", 1, 1, 1, 0, "")),
          edges.stream()
              .map(edge -> new Case.Edge(edge.get(0) - 1, edge.get(1) - 1, edge.get(2)))
              .toList(),
          List.of());
    }

    MatrixBatch asBatch() {
      DagBuilder dag = new DagBuilder(name);
      for (int task = 0; task < cost.size(); task++) {
        dag.matrixRow(
            Integer.toString(task + 1),
            cost.get(task).stream().mapToDouble(Double::doubleValue).toArray());
      }
      edges.forEach(
          edge -> dag.dependency(edge.get(0).toString(), edge.get(1).toString(), edge.get(2)));
      return MatrixBatch.ofWorkflow(dag.build(), name, 0, new double[0]);
    }
  }

  private record Scored(Graph graph, Trial trial) {
    double excess() {
      return trial.finalMakespan() / graph.optimum() - 1;
    }
  }

  private TaskGraphs() {}

  public static Duration expected(Bench bench) {
    return bench.budget(SECONDS).multipliedBy(GRAPHS + GRAPHS / SAMPLE);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    List<Graph> graphs = JsonLines.read(bench.data("task-graphs/optimal.jsonl.gz"), Graph.class);
    Duration time = bench.budget(SECONDS);
    Scheduler colony =
        new Scheduler().device(Device.CPU).budget(MyrmexMethod.colony(bench).budgeting().of(time));
    Scheduler heft = new Scheduler().algorithm(Algorithm.HEFT);
    List<Scored> own = new ArrayList<>();
    List<Scored> ownSample = new ArrayList<>();
    List<Scored> listed = new ArrayList<>();
    List<Scored> solver = new ArrayList<>();
    for (Graph graph : graphs) {
      Trial.Key key = new Trial.Key("colony", graph.name(), 1, time.toNanos() / 1e9);
      Trial found =
          bench
              .results()
              .get(key, () -> trial(key, graph, colony.solve(graph.asBatch().workload())));
      TimelineSolution first = heft.solve(graph.asBatch().workload());
      Trial list = trial(new Trial.Key("heft", graph.name(), 1, 0), graph, first);
      List<Trial> peers = new ArrayList<>();
      if (own.size() % SAMPLE == 0) {
        Trial.Key peer = new Trial.Key("cp-sat", graph.name(), 1, key.budgetSeconds());
        peers.add(
            bench.results().get(peer, () -> cpSat(peer, graph, placement(graph, first), time)));
        solver.add(new Scored(graph, peers.get(0)));
        ownSample.add(new Scored(graph, found));
      }
      Runs.bound(List.of(found, list), peers, Trial::finalMakespan);
      own.add(new Scored(graph, found));
      listed.add(new Scored(graph, list));
    }
    Table table =
        new Table(
            "Method",
            "At the stated optimum or under it",
            "Under it",
            "Proven optimal",
            "Mean excess",
            "Time a run");
    row(table, "Colony", own);
    row(table, "HEFT", listed);
    row(table, "Colony, on every fifth graph", ownSample);
    row(table, "CP-SAT, on every fifth graph", solver);
    return table + disputes(own);
  }

  private static Placement placement(Graph graph, TimelineSolution solution) {
    return new Placement(
        graph.asCase(), solution.timeline().assignment(), solution.timeline().starts());
  }

  private static Trial trial(Trial.Key key, Graph graph, TimelineSolution solution) {
    return new Trial(
        key,
        placement(graph, solution).makespan(),
        solution.searchSeconds(),
        List.of(),
        Map.of(Trial.BOUND, solution.bound()));
  }

  private static Trial cpSat(Trial.Key key, Graph graph, Placement hint, Duration time) {
    CpSatSchedule.Answer answer = CpSatSchedule.solve(graph.asCase(), hint, time, key.seed());
    return new Trial(
        key,
        answer.placement().makespan(),
        answer.seconds(),
        List.of(),
        Map.of(Trial.BOUND, answer.bound()));
  }

  private static void row(Table table, String method, List<Scored> runs) {
    table.row(
        method,
        Table.share(
            runs.stream().filter(run -> run.excess() <= Trial.ROUNDING).count(), runs.size()),
        runs.stream().filter(run -> run.excess() < -Trial.ROUNDING).count(),
        Table.share(runs.stream().filter(run -> run.trial().isProven()).count(), runs.size()),
        Table.percent(runs.stream().mapToDouble(Scored::excess).average().orElseThrow()),
        Table.duration(
            runs.stream().mapToDouble(run -> run.trial().seconds()).average().orElseThrow()));
  }

  /** The stated optima that a checked schedule beats. A bound above one fails the part. */
  private static String disputes(List<Scored> runs) {
    StringBuilder text = new StringBuilder();
    for (Scored run : runs) {
      Graph graph = run.graph();
      if (run.trial().bound() > graph.optimum() * (1 + Trial.ROUNDING)) {
        throw new IllegalStateException(
            "%s: Myrmex's bound of %s is above the stated optimum of %s"
                .formatted(graph.name(), run.trial().bound(), graph.optimum()));
      }
      if (run.excess() < -Trial.ROUNDING) {
        text.append(
            "\n- `%s`: a checked schedule takes %s, where %s is stated."
                .formatted(
                    graph.name(),
                    Table.number(0, run.trial().finalMakespan()),
                    Table.number(0, graph.optimum())));
      }
    }
    return text.isEmpty() ? "" : text + "\n";
  }
}
