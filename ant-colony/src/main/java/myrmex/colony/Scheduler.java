package myrmex.colony;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import myrmex.colony.makespan.ColonySettings;
import myrmex.colony.rental.Frontier;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;
import myrmex.core.search.Checkpoints;
import myrmex.core.task.TaskRunner;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.Device;
import org.jspecify.annotations.Nullable;

/**
 * Solves scheduling problems. By default the colony searches for ten seconds, with all its
 * mechanisms, on a GPU if there is one and otherwise on all cores.
 */
public final class Scheduler {
  private Algorithm algorithm = Algorithm.COLONY;
  private Budget budget = Budget.ofTime(Duration.ofSeconds(10));
  private long seed = 1;
  private Device device = Device.AUTO;
  private final Set<Mechanism> mechanisms = EnumSet.allOf(Mechanism.class);
  private TaskRunner runner = ThreadRunner.onAllCores();
  private Consumer<Solution> listener = unused -> {};
  private Consumer<TimelineSolution> timelineListener = unused -> {};
  private Goal.Objective objective = Goal.Objective.MAKESPAN;
  private double deadline = Double.NaN;
  private double billingPeriod;
  private @Nullable SchedulingAlgorithm own;
  private double gap;
  private boolean exact = true;
  private @Nullable Checkpoints<Checkpoint> checkpoints;
  private @Nullable Checkpoint resumed;

  public Scheduler algorithm(Algorithm algorithm) {
    this.algorithm = algorithm;
    this.own = null;
    return this;
  }

  /** Lets your own algorithm schedule a {@link Workload}. Its timeline is checked and bounded. */
  public Scheduler algorithm(SchedulingAlgorithm own) {
    this.algorithm = Algorithm.MIN_MIN;
    this.own = own;
    return this;
  }

  public Scheduler budget(Budget budget) {
    this.budget = budget;
    return this;
  }

  public Scheduler seed(long seed) {
    this.seed = seed;
    return this;
  }

  public Scheduler device(Device device) {
    this.device = device;
    return this;
  }

  /** Switches a mechanism off. */
  public Scheduler without(Mechanism mechanism) {
    mechanisms.remove(mechanism);
    return this;
  }

  /** Leaves the whole budget to the ants. The bound is then the linear programme's. */
  public Scheduler withoutExactSearch() {
    this.exact = false;
    return this;
  }

  /** Where the islands of each round run. The default is threads on all cores. */
  public Scheduler islands(TaskRunner runner) {
    this.runner = runner;
    return this;
  }

  /** Hears of the first schedule, and of the best one after each round. */
  public Scheduler listener(Consumer<Solution> listener) {
    this.listener = listener;
    return this;
  }

  /** Likewise for a {@link Workload}. */
  public Scheduler timelineListener(Consumer<TimelineSolution> listener) {
    this.timelineListener = listener;
    return this;
  }

  /**
   * Asks for the cheapest schedule that ends by this time, in place of the shortest. Only the
   * colony and its local search can do that.
   */
  public Scheduler cheapestWithin(double deadline) {
    if (!(deadline >= 0 && deadline <= Problem.LONGEST_TIME)) {
      throw new BadInputException("the deadline is " + deadline + "; it must be from 0 to 1e100.");
    }
    this.objective = Goal.Objective.COST;
    this.deadline = deadline;
    return this;
  }

  /** Asks for the least mean time from a task's release to its start, in a {@link Workload}. */
  public Scheduler leastMeanWait() {
    this.objective = Goal.Objective.MEAN_WAIT;
    this.deadline = Double.NaN;
    return this;
  }

  /**
   * Pays for each machine of a {@link Workload} from its first start to its last end, in whole
   * periods of this length. By default only busy time is paid for.
   */
  public Scheduler billing(double period) {
    if (!(period > 0 && period <= Problem.LONGEST_TIME)) {
      throw new BadInputException("the billing period must be above 0, such as 1h or 1s.");
    }
    this.billingPeriod = period;
    return this;
  }

  /** What the calls so far ask for. */
  public Goal goal() {
    return new Goal(
        objective, Double.isNaN(deadline) ? Double.POSITIVE_INFINITY : deadline, billingPeriod);
  }

  /**
   * Ends the search once the objective is proven to be within this share of the best, such as
   * 0.005.
   */
  public Scheduler stopAtGap(double gap) {
    if (!(gap >= 0)) {
      throw new BadInputException("the gap is " + gap + "; it must be 0 or more.");
    }
    this.gap = gap;
    return this;
  }

  /** Gets a checkpoint after each round. If it already holds one, the search resumes from that. */
  public Scheduler checkpoints(Checkpoints<Checkpoint> checkpoints) {
    this.checkpoints = checkpoints;
    return this;
  }

  /** Goes on from a checkpoint of the same problem. The budget counts what was spent before it. */
  public Scheduler resume(Checkpoint checkpoint) {
    this.resumed = checkpoint;
    return this;
  }

  /**
   * Makes a schedule, and proves its gap.
   *
   * @throws BadInputException if a deadline cannot be met, or was not within the budget
   * @throws IOException only if the runner of the islands or the checkpoints do
   */
  public Solution solve(Problem problem) throws IOException, InterruptedException {
    if (own != null || billingPeriod > 0 || objective == Goal.Objective.MEAN_WAIT) {
      throw new BadInputException(
          "billing, the mean wait and your own algorithm need start times; solve Workload.of(problem).");
    }
    return new Solver(problem, request(), settings()).solve();
  }

  /**
   * Gives each task a machine and a start, checks the timeline, and proves its gap.
   *
   * @throws BadInputException if a deadline cannot be met, or was not within the budget, or if your
   *     own algorithm's timeline is not valid
   * @throws IOException only if the runner of the islands or the checkpoints do
   */
  public TimelineSolution solve(Workload workload) throws IOException, InterruptedException {
    TimelineSolver solver =
        new TimelineSolver(workload, goal(), request(), settings(), timelineListener);
    return own == null ? cheapened(solver.solve()) : solver.solve(own);
  }

  /**
   * Checked timelines from the solution's to the cheapest, in a fifth of the budget. There are none
   * unless the colony or its local search has sought the makespan under {@link #billing}.
   */
  public List<Frontier.Point> frontier(TimelineSolution shortest) throws InterruptedException {
    return weighsCost() ? frontierOf(shortest.workload()).from(shortest.timeline()) : List.of();
  }

  /** Of equally short timelines a cheap one, unless that makes more tasks late. */
  private TimelineSolution cheapened(TimelineSolution shortest) throws InterruptedException {
    if (!weighsCost()) {
      return shortest;
    }
    long began = System.nanoTime();
    Timeline cheap = frontierOf(shortest.workload()).cheapened(shortest.timeline());
    TimelineSolution other = shortest.with(cheap, (System.nanoTime() - began) / 1e9);
    return other.timetable().violations() <= shortest.timetable().violations() ? other : shortest;
  }

  private boolean weighsCost() {
    return billingPeriod > 0 && objective == Goal.Objective.MAKESPAN && algorithm.usesIslands();
  }

  private Frontier frontierOf(Workload workload) {
    ThreadRunner threads = runner instanceof ThreadRunner local ? local : ThreadRunner.onAllCores();
    Tactics tactics = new Tactics(mechanisms, algorithm == Algorithm.COLONY, false, Device.CPU);
    return new Frontier(workload, billingPeriod, tactics, budget, seed, threads.cores());
  }

  private Solver.Request request() throws IOException {
    if (!Double.isNaN(deadline) && own == null && !algorithm.usesIslands()) {
      throw new BadInputException(
          algorithm + " only shortens the makespan; use colony for a cost.");
    }
    Checkpoint from =
        resumed != null || checkpoints == null ? resumed : checkpoints.newest().orElse(null);
    return new Solver.Request(algorithm, deadline, gap, listener, checkpoints, from);
  }

  private ColonySettings settings() {
    boolean colony = algorithm == Algorithm.COLONY;
    return new ColonySettings(
        budget, seed, device, EnumSet.copyOf(mechanisms), colony, exact && colony, runner);
  }
}
