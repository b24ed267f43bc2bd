package myrmex.colony.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.List;
import myrmex.colony.LowerBound.Source;
import myrmex.colony.Task;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.timeline.Bound;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.dag.DagBuilder;
import org.junit.jupiter.api.Test;

class GraphBoundTest {
  private static final int CASES = Integer.getInteger("myrmex.cases", 600);

  private static Bound boundOf(Workload workload, double known) {
    TaskGraph graph = new TaskGraph(workload);
    return GraphBound.of(graph, known, Rounding.of(graph, known));
  }

  /** A task of 1 s, then so many of 10 s, then one of 1 s, on equal VMs. */
  private static Workload forkAndJoin(int width, int vms, double transfer) {
    DagBuilder dag = new DagBuilder("fork").task("first", 0).task("last", 0);
    Task[] tasks = new Task[width + 2];
    tasks[0] = tasks[1] = Task.of("end", 1, 0, 0);
    for (int i = 0; i < width; i++) {
      dag.task("t" + i, 0).dependency("first", "t" + i, transfer).dependency("t" + i, "last", 0);
      tasks[i + 2] = Task.of("t" + i, 10, 0, 0);
    }
    Fleet fleet = new Fleet(List.of(new VmType("vm", vms, 1, 1, 1, 1, null, 1)));
    return Workload.of(fleet, List.of(tasks)).following(dag.build());
  }

  @Test
  void noScheduleBeatsTheBoundAndTheExactSearchFindsTheOptimum() {
    int improved = 0;
    for (int seed = 0; seed < CASES; seed++) {
      Workload workload = Workloads.random(seed, 1 + seed % 6, 1 + seed / 6 % 3);
      double optimum = Workloads.optimum(workload);
      TaskGraph graph = new TaskGraph(workload);
      // With every task on the first machine, the search has much to find.
      Plan known = new ListScheduler(graph).justify(graph, graph.order, new int[graph.tasks]);
      Allowance.Deadline never =
          new Allowance.Deadline(System.nanoTime(), Long.MAX_VALUE, Thread.currentThread());
      ExactSearch.Outcome outcome =
          ExactSearch.run(
              known, Rounding.of(graph, known.makespan), new Allowance(Long.MAX_VALUE, never));

      assertThat(boundOf(workload, known.makespan).value())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(optimum * (1 + 1e-13));
      assertThat(outcome.optimal()).isTrue();
      assertThat(TimelineCheck.faultOf(workload, outcome.best().timeline())).isEmpty();
      assertThat(outcome.best().makespan)
          .as("seed %d", seed)
          .isCloseTo(optimum, withinPercentage(1e-11));
      improved += optimum < known.makespan ? 1 : 0;
    }
    assertThat(improved).isGreaterThan(CASES / 4);
  }

  @Test
  void onlyOneChildAvoidsItsTransferForFree() {
    assertThat(boundOf(forkAndJoin(3, 3, 4), 99)).isEqualTo(new Bound(16, Source.CRITICAL_PATH));
  }

  @Test
  void theWorkLiesBetweenHeadsAndTails() {
    assertThat(boundOf(forkAndJoin(8, 2, 0), 99)).isEqualTo(new Bound(42, Source.WORK));
  }

  @Test
  void someMachineTakesTwoOfFiveLongTasks() {
    assertThat(boundOf(forkAndJoin(5, 4, 0), 99)).isEqualTo(new Bound(22, Source.WORK));
  }

  @Test
  void sharedWorkCountsByItsRequestAndFromEachMachinesOpening() {
    Fleet fleet = new Fleet(List.of(new VmType("vm", 2, 1, 4, 4, 1, null)));
    Workload workload =
        Workload.of(fleet, Collections.nCopies(40, Task.of("t", 10, 1, 2)))
            .openingAt(new double[] {0, 60});

    assertThat(boundOf(workload, 999)).isEqualTo(new Bound(130, Source.WORK));
  }
}
