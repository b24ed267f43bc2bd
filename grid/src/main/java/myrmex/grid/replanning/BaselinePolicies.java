package myrmex.grid.replanning;

import myrmex.grid.execution.PolicyContext;
import myrmex.grid.execution.ReschedulingPolicy;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * The baselines for G-DERM. Each plans with HEFT, on all present resources at their current speeds.
 */
final class BaselinePolicies {
  static final Setting PERIODIC_SHARE = Setting.number("periodic_share", 0.001, 1);

  private BaselinePolicies() {}

  private static void planAll(PolicyContext context) {
    Heft heft = new Heft(context.state());
    context.propose(heft.plan(), heft.estimator());
  }

  /** Plans once, and afterwards moves only the tasks whose resource has left. */
  static final class Static implements ReschedulingPolicy {
    @Override
    public void onUnassignedTasks(PolicyContext context) {
      Heft heft = new Heft(context.state());
      context.propose(heft.plan(context.state().unassigned()), heft.estimator());
    }
  }

  static final class OnChange implements ReschedulingPolicy {
    @Override
    public void onUnassignedTasks(PolicyContext context) {
      planAll(context);
    }

    @Override
    public void onResourceChange(int resource, PolicyContext context) {
      planAll(context);
    }
  }

  /** Its period is a share of the length of its first plan. */
  static final class Periodic implements ReschedulingPolicy {
    private final double share;
    private double period;
    private double next = Double.NEGATIVE_INFINITY;

    Periodic(Scenario scenario) {
      share = scenario.number(PERIODIC_SHARE);
    }

    @Override
    public void onUnassignedTasks(PolicyContext context) {
      planAll(context);
      double now = context.state().now();
      if (period == 0) {
        period = share * (context.plan().makespan() - now);
      }
      if (next <= now && now + period > now) {
        next = now + period;
        context.after(period, () -> onUnassignedTasks(context));
      }
    }
  }
}
