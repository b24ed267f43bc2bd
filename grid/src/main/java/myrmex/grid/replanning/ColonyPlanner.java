package myrmex.grid.replanning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Task;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.graph.GraphColony;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import myrmex.core.event.RandomStream;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.TimeEstimator;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 5 of G-DERM with the ant colony. The waiting tasks become a workload whose time 0 is now,
 * with a VM for each resource. Its times are fixed, so the colony's plan is timed again afterwards.
 *
 * <p>The VMs' CPU rises as their memory falls, and the usable ones come last. So a task that asks
 * for one VM's sizes stays on it, and one that asks for the first usable VM's CPU fits all those.
 */
final class ColonyPlanner {
  static final Setting STEPS = Setting.count("colony_steps", 1, 100_000_000);

  /** How many futures a plan is tried in, and by what share their speeds may be off. */
  private static final int FUTURES = 16;

  private static final double SPREAD = 0.6;

  private final Heft heft;
  private final TimeEstimator estimator;
  private final ExecutionState state;
  private final BitSet domain;
  private final Plan first;

  /** The tasks of the workload, each after its parents. */
  private final int[] waiting;

  private final int[] resourceOfVm;
  private final int[] vmOfResource;
  private final int firstUsable;

  /** VM types are named by their number. */
  private record Waiting(String id, double cpu, double memory, double releaseSeconds, Times times)
      implements Task {
    @Override
    public double durationSeconds() {
      return 0;
    }

    @Override
    public double secondsOn(String vmType) {
      return times.on(Integer.parseInt(vmType));
    }
  }

  private interface Times {
    double on(int vm);
  }

  ColonyPlanner(Heft heft, BitSet domain) {
    this.heft = heft;
    this.domain = domain;
    estimator = heft.estimator();
    state = estimator.state();
    first = heft.plan(domain);
    waiting = first.order();
    BitSet others = new BitSet();
    Arrays.stream(waiting).forEach(task -> others.set(first.resource()[task]));
    Arrays.stream(heft.usable()).forEach(others::clear);
    firstUsable = others.cardinality();
    resourceOfVm = IntStream.concat(others.stream(), Arrays.stream(heft.usable())).toArray();
    vmOfResource = new int[state.resources()];
    IntStream.range(0, resourceOfVm.length).forEach(vm -> vmOfResource[resourceOfVm[vm]] = vm);
  }

  /** The best plan that it finds, which is never longer than HEFT's. */
  Plan run(Scenario scenario, long seed) {
    if (!(first.makespan() < Problem.LONGEST_TIME)) {
      return first;
    }
    Timeline sketch =
        new Timeline(
            Arrays.stream(waiting).map(task -> vmOfResource[first.resource()[task]]).toArray(),
            Arrays.stream(waiting).mapToDouble(task -> first.start()[task]).toArray());
    Timeline found;
    try {
      found = GraphColony.shorten(workload(), sketch, scenario.count(STEPS), seed);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return first;
    }
    int[] placement = first.resource().clone();
    for (int i = 0; i < waiting.length; i++) {
      placement[waiting[i]] = resourceOfVm[found.machineOf(i)];
    }
    int[] byStart = Indices.sortedBy(waiting.length, found::start);
    Plan plan = heft.complete(placement, Arrays.stream(byStart).map(i -> waiting[i]).toArray());
    return plan.makespan() < first.makespan() && holdsUp(plan, seed) ? plan : first;
  }

  /**
   * A plan that is short only because it has used up every task's slack suffers from any change. So
   * it must also beat HEFT's on average when the later speeds are not the expected ones.
   */
  private boolean holdsUp(Plan plan, long seed) {
    if (!estimator.expectsChanges()) {
      return true;
    }
    RandomStream random = new RandomStream(seed, "futures", 0);
    double gain = 0;
    for (int future = 0; future < FUTURES; future++) {
      TimeEstimator varied = estimator.varied(() -> random.uniform(1 - SPREAD, 1 + SPREAD));
      gain += makespan(first, varied) - makespan(plan, varied);
    }
    return gain > 0;
  }

  private double makespan(Plan plan, TimeEstimator future) {
    double[] end = future.fixedEnds();
    double[] free = IntStream.range(0, state.resources()).mapToDouble(future::freeAt).toArray();
    for (int task : plan.order()) {
      int resource = plan.resource()[task];
      double arrival = state.inputsArrival(task, resource, plan.resource(), end);
      end[task] = future.end(task, resource, Math.max(free[resource], arrival));
      free[resource] = end[task];
    }
    return Arrays.stream(end).max().orElseThrow();
  }

  private Workload workload() {
    List<VmType> vms = new ArrayList<>();
    double[] opens = new double[resourceOfVm.length];
    for (int vm = 0; vm < opens.length; vm++) {
      double bandwidth = state.bandwidth(resourceOfVm[vm]);
      vms.add(
          new VmType(Integer.toString(vm), 1, 1, vm + 1, opens.length - vm, 0, null, bandwidth));
      opens[vm] = estimator.freeAt(resourceOfVm[vm]) - state.now();
    }
    // With no end for the waiting tasks, an arrival is that of the other parents' data.
    double[] ends = estimator.fixedEnds();
    Arrays.stream(waiting).forEach(task -> ends[task] = 0);
    int[] placement = estimator.placement();
    Arrays.stream(waiting).forEach(task -> placement[task] = ExecutionState.NONE);
    List<Waiting> tasks =
        Arrays.stream(waiting).mapToObj(task -> asTask(task, placement, ends)).toList();
    return Workload.of(new Fleet(vms), tasks)
        .exclusive()
        .following(dependencies())
        .openingAt(opens);
  }

  /**
   * A task is released when its data can first be anywhere. Where the data would come after the
   * task's start in HEFT's plan, that delay counts as part of its time.
   */
  private Waiting asTask(int task, int[] placement, double[] ends) {
    int own = vmOfResource[first.resource()[task]];
    boolean free = domain.get(task);
    double start = first.start()[task];
    double[] seconds = new double[resourceOfVm.length];
    double release = Double.POSITIVE_INFINITY;
    for (int vm = free ? firstUsable : own; vm < (free ? seconds.length : own + 1); vm++) {
      int resource = resourceOfVm[vm];
      double arrival = state.inputsArrival(task, resource, placement, ends);
      release = Math.min(release, arrival);
      double end = estimator.end(task, resource, Math.max(start, arrival));
      seconds[vm] = Math.min(Problem.LONGEST_TIME, end - start);
    }
    return new Waiting(
        state.dag().name(task),
        1 + (free ? firstUsable : own),
        free ? 0 : seconds.length - own,
        release - state.now(),
        vm -> seconds[vm]);
  }

  private Dag dependencies() {
    Dag dag = state.dag();
    DagBuilder rest = new DagBuilder("the waiting tasks");
    for (int task : waiting) {
      rest.task(dag.name(task), 0);
      int[] parents = dag.parents(task);
      for (int i = 0; i < parents.length; i++) {
        if (state.isWaiting(parents[i])) {
          rest.dependency(dag.name(parents[i]), dag.name(task), dag.dataIn(task)[i]);
        }
      }
    }
    return rest.build();
  }
}
