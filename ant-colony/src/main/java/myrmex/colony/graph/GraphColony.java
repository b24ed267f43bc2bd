package myrmex.colony.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Improvement;
import myrmex.colony.LowerBound;
import myrmex.colony.Workload;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;

/** The search for the shortest makespan of any workload. It is never worse than {@link Heft}. */
public final class GraphColony implements Colony {
  private static final long serialVersionUID = 1L;

  private final Workload workload;
  private final Standing start;

  public GraphColony(Workload workload, Tactics tactics) {
    this.workload = workload;
    TaskGraph graph = new TaskGraph(workload);
    Plan heft = Heft.plan(graph, new ListScheduler(graph));
    double[] least = new double[graph.tasks];
    java.util.Arrays.setAll(
        least, t -> workload.problem().timeOnType(t, workload.problem().fastestType(t)));
    double path = java.util.Arrays.stream(Heft.ranks(graph.reversed, least, 0)).max().orElseThrow();
    start =
        new Standing(
            heft.timeline(),
            heft.makespan,
            new Bound(Math.min(path, heft.makespan), LowerBound.Source.CRITICAL_PATH),
            new float[0]);
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException {
    long began = System.nanoTime();
    TaskGraph graph = new TaskGraph(workload);
    ListScheduler scheduler = new ListScheduler(graph);
    SplittableRandom random = round.randomFor(island);
    Plan best = Plan.of(graph, from.best());
    List<Improvement> history = new ArrayList<>();
    while (best.makespan > Math.max(goodEnough, from.bound().value())
        && (round.isTimed()
            ? System.nanoTime() - began < round.nanos()
            : scheduler.trials() < round.steps() * Math.max(1, round.ants()))) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Plan next =
          scheduler.forward(
              scheduler.schedule(
                  graph.reversed,
                  best.lastFirst(),
                  (task, machine, time) -> 0.2 * time * random.nextDouble()));
      if (next.makespan < best.makespan) {
        best = next;
        history.add(new Improvement((System.nanoTime() - began) / 1e9, best.makespan));
      }
    }
    return new Findings(
        new Standing(best.timeline(), best.makespan, from.bound(), from.trails()),
        scheduler.trials(),
        history,
        "cpu");
  }

  @Override
  public long heapBytes() {
    return 1000L * workload.tasks() + 400L * workload.machines();
  }
}
