package myrmex.grid.replanning;

import myrmex.grid.execution.Control;
import myrmex.grid.execution.Policy;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * The rivals of G-DERM. Each plans with HEFT, on all resources at the speeds that they have then.
 */
final class PlainPolicies {
  static final Setting PERIODIC_SHARE = Setting.number("periodic_share", 0.001, 1);

  private PlainPolicies() {}

  private static void planAll(Control control) {
    Heft heft = new Heft(control.situation());
    control.propose(heft.plan(), heft.outlook());
  }

  /** Plans once, and afterwards moves only the tasks whose resource has left. */
  static final class Static implements Policy {
    @Override
    public void rescue(Control control) {
      Heft heft = new Heft(control.situation());
      control.propose(heft.plan(control.situation().stranded()), heft.outlook());
    }
  }

  static final class OnChange implements Policy {
    @Override
    public void rescue(Control control) {
      planAll(control);
    }

    @Override
    public void react(int resource, Control control) {
      planAll(control);
    }
  }

  /** Its period is a share of the length of its first plan. */
  static final class Periodic implements Policy {
    private final double share;
    private double period;
    private double next = Double.NEGATIVE_INFINITY;

    Periodic(Scenario scenario) {
      share = scenario.number(PERIODIC_SHARE);
    }

    @Override
    public void rescue(Control control) {
      planAll(control);
      double now = control.situation().now();
      if (period == 0) {
        period = share * (control.plan().makespan() - now);
      }
      if (next <= now && now + period > now) {
        next = now + period;
        control.after(period, () -> rescue(control));
      }
    }
  }
}
