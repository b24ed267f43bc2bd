package myrmex.benchmarks.cloud;

import com.google.ortools.Loader;
import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverStatus;
import com.google.ortools.sat.CumulativeConstraint;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.IntervalVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * OR-Tools CP-SAT on a {@link Case} without release times: an optional interval for each task and
 * VM that it fits, and for each VM two cumulatives, or a no-overlap if tasks take whole VMs. Times
 * and requests are rounded up to whole units, so its schedules hold for the real ones.
 */
final class CpSatSchedule {
  /** A larger model takes gigabytes, and longer to load than it is given to search. */
  static final long MOST_INTERVALS = 500_000;

  /** Above this, the full presolve takes much of a short budget. */
  private static final long MOST_FOR_FULL_PRESOLVE = 500;

  private static final double MAKESPAN_UNITS = 1e6;
  private static final double REQUEST_UNITS = 1e7;

  /** The placement is the hint itself if nothing better was found. */
  record Answer(Placement placement, double bound, double seconds) {}

  private record Option(Job job, BoolVar chosen, IntervalVar interval, long length) {}

  private final Case instance;
  private final Placement hint;
  private final double unitsPerSecond;
  private final CpModel model = new CpModel();
  private final IntVar[] start;
  private final IntVar[] end;
  private final IntVar[] vm;

  private CpSatSchedule(Case instance, Placement hint) {
    this.instance = instance;
    this.hint = hint;
    this.unitsPerSecond = hasWholeTimes(instance) ? 1 : MAKESPAN_UNITS / hint.makespan();
    this.start = new IntVar[instance.jobs().size()];
    this.end = new IntVar[start.length];
    this.vm = new IntVar[start.length];
  }

  static long intervals(Case instance) {
    return instance.jobs().stream()
        .mapToLong(
            job -> instance.vms().stream().filter(vm -> Double.isFinite(job.timeOn(vm))).count())
        .sum();
  }

  static Answer solve(Case instance, Placement hint, Duration budget, int seed) {
    Loader.loadNativeLibraries();
    CpSatSchedule schedule = new CpSatSchedule(instance, hint);
    schedule.build();
    return schedule.search(budget, seed);
  }

  private static boolean hasWholeTimes(Case instance) {
    return instance.vms().stream().allMatch(vm -> vm.speed() == 1)
        && instance.jobs().stream().allMatch(job -> job.seconds() % 1 == 0)
        && instance.edges().stream().allMatch(edge -> edge.seconds() % 1 == 0);
  }

  private long units(double seconds) {
    return (long) Math.ceil(seconds * unitsPerSecond);
  }

  private long hintedLength(int job) {
    return units(instance.time(job, hint.vm(job)));
  }

  /** The hint's starts in whole units: whatever ended before a task began there does so here. */
  private long[] hintedStarts() {
    List<Integer> byStart =
        IntStream.range(0, start.length)
            .boxed()
            .sorted(Comparator.comparingDouble(hint::start))
            .toList();
    List<List<Case.Edge>> into = new ArrayList<>();
    instance.jobs().forEach(job -> into.add(new ArrayList<>()));
    instance.edges().forEach(edge -> into.get(edge.child()).add(edge));
    long[] starts = new long[start.length];
    // A parent that takes no time may come after its child in that order, so repeat until at rest.
    for (boolean moved = true; moved; ) {
      moved = false;
      for (int job : byStart) {
        long earliest = 0;
        for (Case.Edge edge : into.get(job)) {
          long transfer = hint.vm(edge.parent()) == hint.vm(job) ? 0 : units(edge.seconds());
          earliest =
              Math.max(earliest, starts[edge.parent()] + hintedLength(edge.parent()) + transfer);
        }
        for (int other = 0; other < starts.length; other++) {
          if (hint.vm(other) == hint.vm(job)
              && hint.start(other) < hint.start(job)
              && hint.end(other) <= hint.start(job)) {
            earliest = Math.max(earliest, starts[other] + hintedLength(other));
          }
        }
        moved |= earliest != starts[job];
        starts[job] = earliest;
      }
    }
    return starts;
  }

  private IntVar variable(long most, long hinted) {
    IntVar variable = model.newIntVar(0, most, "");
    model.addHint(variable, hinted);
    return variable;
  }

  private BoolVar flag(boolean hinted) {
    BoolVar flag = model.newBoolVar("");
    model.addHint((IntVar) flag, hinted ? 1 : 0);
    return flag;
  }

  private void build() {
    long[] hinted = hintedStarts();
    long horizon =
        IntStream.range(0, start.length)
            .mapToLong(job -> hinted[job] + hintedLength(job))
            .max()
            .orElseThrow();
    IntVar makespan = variable(horizon, horizon);
    List<List<Option>> optionsOfVm = new ArrayList<>();
    instance.vms().forEach(each -> optionsOfVm.add(new ArrayList<>()));
    for (int job = 0; job < start.length; job++) {
      start[job] = variable(horizon, hinted[job]);
      end[job] = variable(horizon, hinted[job] + hintedLength(job));
      vm[job] = variable(instance.vms().size() - 1L, hint.vm(job));
      addOptions(job, optionsOfVm, horizon);
      model.addLessOrEqual(end[job], makespan);
    }
    boolean whole = instance.jobs().stream().allMatch(Job::takesWholeVm);
    for (int number = 0; number < optionsOfVm.size(); number++) {
      Vm host = instance.vms().get(number);
      List<Option> options = optionsOfVm.get(number);
      if (whole) {
        model.addNoOverlap(options.stream().map(Option::interval).toList());
        addArea(options, job -> 1, 1, makespan);
      } else {
        addResource(options, job -> job.cpuOn(host), host.cpu(), makespan);
        addResource(options, job -> job.memoryOn(host), host.memory(), makespan);
      }
    }
    instance.edges().forEach(this::addEdge);
    model.minimize(makespan);
  }

  private void addOptions(int job, List<List<Option>> optionsOfVm, long horizon) {
    List<Literal> choices = new ArrayList<>();
    LinearExprBuilder ends = LinearExpr.newBuilder().add(start[job]);
    LinearExprBuilder number = LinearExpr.newBuilder();
    for (int host = 0; host < optionsOfVm.size(); host++) {
      long length = units(instance.time(job, host));
      if (length <= horizon) {
        BoolVar chosen = flag(hint.vm(job) == host);
        choices.add(chosen);
        ends.addTerm(chosen, length);
        number.addTerm(chosen, host);
        if (length > 0) {
          IntervalVar interval =
              model.newOptionalFixedSizeIntervalVar(start[job], length, chosen, "");
          optionsOfVm.get(host).add(new Option(instance.jobs().get(job), chosen, interval, length));
        }
      }
    }
    model.addExactlyOne(choices);
    model.addEquality(end[job], ends);
    model.addEquality(vm[job], number);
  }

  private void addResource(
      List<Option> options, ToDoubleFunction<Job> request, double size, IntVar makespan) {
    // The small term keeps a product that is whole but for rounding from going up by one.
    ToDoubleFunction<Job> demand =
        job -> Math.ceil(request.applyAsDouble(job) * REQUEST_UNITS - 1e-6);
    long capacity = Math.round(size * REQUEST_UNITS);
    CumulativeConstraint cumulative = model.addCumulative(capacity);
    options.forEach(
        option ->
            cumulative.addDemand(option.interval(), (long) demand.applyAsDouble(option.job())));
    addArea(options, demand, capacity, makespan);
  }

  /** Redundant, but it gives the solver's linear relaxation its bound. */
  private void addArea(
      List<Option> options, ToDoubleFunction<Job> demand, long capacity, IntVar makespan) {
    LinearExprBuilder area = LinearExpr.newBuilder().addTerm(makespan, -capacity);
    options.forEach(
        option ->
            area.addTerm(
                option.chosen(), option.length() * (long) demand.applyAsDouble(option.job())));
    model.addLessOrEqual(area, 0);
  }

  private void addEdge(Case.Edge edge) {
    int parent = edge.parent();
    int child = edge.child();
    long transfer = units(edge.seconds());
    LinearExprBuilder arrives = LinearExpr.newBuilder().add(end[parent]);
    if (transfer > 0) {
      BoolVar apart = flag(hint.vm(parent) != hint.vm(child));
      model.addEquality(vm[parent], vm[child]).onlyEnforceIf(apart.not());
      arrives.addTerm(apart, transfer);
    }
    model.addLessOrEqual(arrives, start[child]);
  }

  private Answer search(Duration budget, int seed) {
    CpSolver solver = new CpSolver();
    solver
        .getParameters()
        .setMaxTimeInSeconds(budget.toNanos() / 1e9)
        .setNumWorkers(Runtime.getRuntime().availableProcessors())
        .setRandomSeed(seed);
    if (intervals(instance) > MOST_FOR_FULL_PRESOLVE) {
      solver
          .getParameters()
          .setCpModelProbingLevel(0)
          .setMaxPresolveIterations(1)
          .setSymmetryLevel(1);
    }
    CpSolverStatus status = solver.solve(model);
    Placement found =
        switch (status) {
          case OPTIMAL, FEASIBLE ->
              new Placement(
                  instance,
                  Arrays.stream(vm).mapToInt(each -> (int) solver.value(each)).toArray(),
                  Arrays.stream(start)
                      .mapToDouble(each -> solver.value(each) / unitsPerSecond)
                      .toArray());
          case UNKNOWN -> hint;
          default ->
              throw new IllegalStateException(
                  "CP-SAT ended as " + status + ": " + solver.getSolutionInfo());
        };
    return new Answer(
        found.makespan() < hint.makespan() ? found : hint,
        solver.bestObjectiveBound() / unitsPerSecond,
        solver.wallTime());
  }
}
