package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import myrmex.grid.execution.Control;
import myrmex.grid.execution.Outlook;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.Policy;
import myrmex.grid.execution.Situation;
import myrmex.grid.resources.Step;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Scenario;
import org.jspecify.annotations.Nullable;

/** Rescheduling that is guided by how dynamic the resources are. */
final class Gderm implements Policy {
  /** What can be switched off. Without {@link #IMMUNE_SEARCH}, the solver is {@link Heft}. */
  enum Part {
    DYNAMICS,
    VIEWS,
    TRIGGERS,
    DOMAIN,
    /** Leaves for later every task that ends beyond the change period, even if it is ready. */
    STRICT_HORIZON,
    IMMUNE_SEARCH
  }

  private final Set<Part> parts;
  private final Scenario scenario;
  private final Dynamics dynamics;
  private final Triggers triggers;
  private final Draws draws;
  private final double[] speedsThen;
  private BitSet leftForLater = new BitSet();
  private double watchEnds = Double.POSITIVE_INFINITY;
  private @Nullable Plan then;
  private double lookAgainAt = Double.NEGATIVE_INFINITY;

  Gderm(Set<Part> parts, Scenario scenario, int resources, long seed) {
    this.parts = Set.copyOf(parts);
    this.scenario = scenario;
    dynamics = new Dynamics(resources, scenario);
    triggers = new Triggers(scenario, dynamics);
    draws = new Draws(seed, "immune search", 0);
    speedsThen = new double[resources];
  }

  @Override
  public void observe(int resource, Step step) {
    if (parts.contains(Part.DYNAMICS)) {
      dynamics.observe(resource, step);
    }
  }

  @Override
  public void rescue(Control control) {
    replan(control);
  }

  @Override
  public void react(int resource, Control control) {
    if (!parts.contains(Part.TRIGGERS)) {
      replan(control);
      return;
    }
    if (Double.isInfinite(watchEnds)) {
      watch(control);
    }
    Drift drift = driftOf(control);
    double now = control.situation().now();
    if (now < lookAgainAt
        || !triggers.touches(resource, drift)
        || !triggers.matters(drift, usable(control))) {
      return;
    }
    double delay = triggers.delay(resource, drift);
    if (delay == 0) {
      replan(control);
    } else {
      lookAgainAt = now + delay;
      control.after(
          delay,
          () -> {
            if (driftMatters(control)) {
              replan(control);
            }
          });
    }
  }

  private void replan(Control control) {
    Situation situation = control.situation();
    Outlook outlook = outlookOf(situation);
    int[] usable = usable(control);
    BitSet domain =
        then == null || !parts.contains(Part.DOMAIN)
            ? situation.waiting(task -> true)
            : affectedNow(driftOf(control), usable);
    if (!domain.isEmpty()) {
      Heft heft = new Heft(outlook, usable);
      control.propose(
          parts.contains(Part.IMMUNE_SEARCH)
              ? new ImmuneSearch(heft, domain, draws).run(scenario)
              : heft.plan(domain),
          outlook);
      then = outlookOf(situation).project(control.plan());
      Arrays.setAll(speedsThen, situation::speed);
    }
    watch(control);
  }

  /**
   * What was tolerated or left for later must not wait for the next change, which may never come. A
   * plan in between starts the wait anew.
   */
  private void watch(Control control) {
    double now = control.situation().now();
    Plan plan = Objects.requireNonNull(then);
    double[] due = parts.contains(Part.STRICT_HORIZON) ? plan.end() : plan.start();
    double patience =
        triggers.patience(
            now,
            plan.makespan(),
            control.situation().waiting(leftForLater::get).stream().mapToDouble(task -> due[task]));
    double ends = now + patience;
    watchEnds = ends;
    if (Double.isFinite(ends) && ends > now) {
      control.after(patience, () -> look(ends, control));
    }
  }

  /** Ends the watch that was to end at this time, unless a later one has taken its place. */
  private void look(double ends, Control control) {
    if (ends != watchEnds) {
      return;
    }
    if (!control.situation().waiting(leftForLater::get).isEmpty()
        || (parts.contains(Part.TRIGGERS) && driftMatters(control))) {
      replan(control);
    } else {
      watch(control);
    }
  }

  private boolean driftMatters(Control control) {
    return triggers.matters(driftOf(control), usable(control));
  }

  private BitSet affectedNow(Drift drift, int[] usable) {
    double now = drift.situation().now();
    double horizon = now + dynamics.period(now);
    BitSet domain = AffectedDomain.of(drift, usable, leftForLater);
    leftForLater =
        parts.contains(Part.STRICT_HORIZON)
            ? AffectedDomain.endingAfter(horizon, drift)
            : AffectedDomain.readyAfter(horizon, drift);
    leftForLater.and(domain);
    domain.andNot(leftForLater);
    return domain;
  }

  private Outlook outlookOf(Situation situation) {
    return parts.contains(Part.DYNAMICS) ? dynamics.outlook(situation) : new Outlook(situation);
  }

  private int[] usable(Control control) {
    return parts.contains(Part.VIEWS)
        ? Views.of(control.situation(), dynamics, scenario).steady()
        : control.situation().present();
  }

  private Drift driftOf(Control control) {
    Outlook outlook = outlookOf(control.situation());
    return new Drift(
        Objects.requireNonNull(then), speedsThen, outlook.project(control.plan()), outlook);
  }
}
