package myrmex.grid.qos;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * One value of each of the four parameters that the study sweeps.
 *
 * @param priorityShare the share of requests whose priority is high
 * @param sla the level below which a resource must not fall during a reservation
 */
record SweepPoint(double priorityShare, double bandwidth, double lifetime, double sla) {
  private static final Setting PRIORITY = Setting.number("priority_share", 0, 1).list();
  private static final Setting BANDWIDTH = Setting.number("bandwidth_mb_s", 0.001, 1e6).list();
  private static final Setting LIFETIME = Setting.number("lifetime_steps", 1, 1e6).list();
  private static final Setting SLA = Setting.number("sla", 0, 1).list();
  static final List<Setting> SETTINGS = List.of(PRIORITY, BANDWIDTH, LIFETIME, SLA);

  /**
   * The first value of each, and then the others of one at a time. Priority acts only under
   * overload, so it is swept at the largest bandwidth.
   */
  static List<SweepPoint> sweep(Scenario scenario) {
    Set<SweepPoint> sweep = new LinkedHashSet<>(List.of(firstOf(scenario)));
    for (Setting swept : SETTINGS) {
      Scenario base =
          swept.equals(PRIORITY)
              ? scenario.with(BANDWIDTH, Collections.max(scenario.list(BANDWIDTH)))
              : scenario;
      scenario.list(swept).forEach(value -> sweep.add(firstOf(base.with(swept, value))));
    }
    return List.copyOf(sweep);
  }

  static SweepPoint firstOf(Scenario scenario) {
    return new SweepPoint(
        scenario.number(PRIORITY),
        scenario.number(BANDWIDTH),
        scenario.number(LIFETIME),
        scenario.number(SLA));
  }

  Measurement label(Measurement run) {
    return run.under(PRIORITY, priorityShare)
        .under(BANDWIDTH, bandwidth)
        .under(LIFETIME, lifetime)
        .under(SLA, sla);
  }
}
