package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import myrmex.core.event.RandomStream;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.PolicyContext;
import myrmex.grid.execution.ReschedulingPolicy;
import myrmex.grid.execution.TimeEstimator;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import org.jspecify.annotations.Nullable;

/** G-DERM: rescheduling that is guided by the observed dynamics of the resources. */
final class Gderm implements ReschedulingPolicy {
  /** What can be switched off. Without either of the last two, the solver is {@link Heft}. */
  enum Part {
    DYNAMICS,
    VIEWS,
    TRIGGERS,
    DOMAIN,
    /** Defers every task that ends beyond the environment's period, even if it is ready. */
    STRICT_HORIZON,
    IMMUNE_SEARCH,
    COLONY
  }

  private final Set<Part> parts;
  private final Scenario scenario;
  private final ResourceDynamics dynamics;
  private final Triggers triggers;
  private final RandomStream random;
  private final double[] plannedSpeeds;
  private BitSet deferred = new BitSet();
  private double recheckAt = Double.POSITIVE_INFINITY;
  private @Nullable Plan planned;
  private double postponedUntil = Double.NEGATIVE_INFINITY;

  Gderm(Set<Part> parts, Scenario scenario, int resources, long seed) {
    this.parts = Set.copyOf(parts);
    this.scenario = scenario;
    dynamics = new ResourceDynamics(resources, scenario);
    triggers = new Triggers(scenario, dynamics);
    random = new RandomStream(seed, "immune search", 0);
    plannedSpeeds = new double[resources];
  }

  @Override
  public void observe(int resource, Step step) {
    if (parts.contains(Part.DYNAMICS)) {
      dynamics.observe(resource, step);
    }
  }

  @Override
  public void onUnassignedTasks(PolicyContext context) {
    replan(context);
  }

  @Override
  public void onResourceChange(int resource, PolicyContext context) {
    if (!parts.contains(Part.TRIGGERS)) {
      replan(context);
      return;
    }
    if (Double.isInfinite(recheckAt)) {
      scheduleRecheck(context);
    }
    PlanDeviation deviation = deviationOf(context);
    double now = context.state().now();
    if (now < postponedUntil
        || !triggers.isRelevant(resource, deviation)
        || !triggers.isSignificant(deviation, usable(context))) {
      return;
    }
    double delay = triggers.delay(resource, deviation);
    if (delay == 0) {
      replan(context);
    } else {
      postponedUntil = now + delay;
      context.after(
          delay,
          () -> {
            if (deviationMatters(context)) {
              replan(context);
            }
          });
    }
  }

  private void replan(PolicyContext context) {
    ExecutionState state = context.state();
    TimeEstimator estimator = estimatorFor(state);
    int[] usable = usable(context);
    BitSet domain =
        planned == null || !parts.contains(Part.DOMAIN)
            ? state.waiting(task -> true)
            : affectedNow(deviationOf(context), usable);
    if (!domain.isEmpty()) {
      context.propose(solve(new Heft(estimator, usable), domain), estimator);
      planned = estimatorFor(state).project(context.plan());
      Arrays.setAll(plannedSpeeds, state::speed);
    }
    scheduleRecheck(context);
  }

  private Plan solve(Heft heft, BitSet domain) {
    if (parts.contains(Part.COLONY)) {
      return new ColonyPlanner(heft, domain).run(scenario, random.nextInt(Integer.MAX_VALUE));
    }
    return parts.contains(Part.IMMUNE_SEARCH)
        ? new ImmuneSearch(heft, domain, random).run(scenario)
        : heft.plan(domain);
  }

  /**
   * Sets a timer, because a tolerated slowdown may last and deferred tasks must be planned even if
   * nothing changes again. Each new plan restarts it.
   */
  private void scheduleRecheck(PolicyContext context) {
    double now = context.state().now();
    Plan plan = Objects.requireNonNull(planned);
    double[] due = parts.contains(Part.STRICT_HORIZON) ? plan.end() : plan.start();
    double recheckDelay =
        triggers.recheckDelay(
            now,
            plan.makespan(),
            context.state().waiting(deferred::get).stream().mapToDouble(task -> due[task]));
    double time = now + recheckDelay;
    recheckAt = time;
    if (Double.isFinite(time) && time > now) {
      context.after(recheckDelay, () -> recheck(time, context));
    }
  }

  /** The timer for this time has fired. It is ignored if a later one has replaced it. */
  private void recheck(double time, PolicyContext context) {
    if (time != recheckAt) {
      return;
    }
    if (!context.state().waiting(deferred::get).isEmpty()
        || (parts.contains(Part.TRIGGERS) && deviationMatters(context))) {
      replan(context);
    } else {
      scheduleRecheck(context);
    }
  }

  private boolean deviationMatters(PolicyContext context) {
    return triggers.isSignificant(deviationOf(context), usable(context));
  }

  private BitSet affectedNow(PlanDeviation deviation, int[] usable) {
    double now = deviation.state().now();
    double horizon = now + dynamics.period(now);
    BitSet domain = AffectedDomain.of(deviation, usable, deferred);
    deferred =
        parts.contains(Part.STRICT_HORIZON)
            ? AffectedDomain.endingAfter(horizon, deviation)
            : AffectedDomain.readyAfter(horizon, deviation);
    deferred.and(domain);
    domain.andNot(deferred);
    return domain;
  }

  private TimeEstimator estimatorFor(ExecutionState state) {
    return parts.contains(Part.DYNAMICS) ? dynamics.estimator(state) : new TimeEstimator(state);
  }

  private int[] usable(PolicyContext context) {
    return parts.contains(Part.VIEWS)
        ? CandidateResources.of(context.state(), dynamics, scenario).steady()
        : context.state().present();
  }

  private PlanDeviation deviationOf(PolicyContext context) {
    TimeEstimator estimator = estimatorFor(context.state());
    return new PlanDeviation(
        Objects.requireNonNull(planned),
        plannedSpeeds,
        estimator.project(context.plan()),
        estimator);
  }
}
