package myrmex.learning.comparison;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.sleep.Assumptions.Figure;
import myrmex.learning.sleep.Site;
import myrmex.learning.thermal.InletEffect;

/**
 * A site with another value for one of the figures that are assumed, or fitted over a small range.
 */
record Variation(String figure, double usual, double value, Site site) implements Serializable {
  private static final double LIMIT_STEP_C = 3;
  private static final double TEMPERATURE_FACTOR = 1.5;

  /**
   * Each figure at half and twice its value, and each limit on a temperature three degrees either
   * way.
   */
  static List<Variation> of(Site site) {
    List<Variation> all = new ArrayList<>();
    for (Figure figure : Figure.values()) {
      double usual = site.assumed().get(figure);
      boolean limit = figure == Figure.INLET_LIMIT_C || figure == Figure.CPU_LIMIT_C;
      for (double value :
          limit
              ? List.of(usual - LIMIT_STEP_C, usual + LIMIT_STEP_C)
              : List.of(usual / 2, usual * 2)) {
        Site varied = site.assuming(figure, value);
        all.add(new Variation(figure.toString(), usual, varied.assumed().get(figure), varied));
      }
    }
    InletEffect inlet = site.inlet();
    for (double watts : List.of(inlet.wattsPerC() / 2, inlet.wattsPerC() * 2)) {
      all.add(
          new Variation(
              "watts_per_c",
              inlet.wattsPerC(),
              watts,
              withInlet(site, watts, inlet.degreesPerC())));
    }
    for (double degrees :
        List.of(
            inlet.degreesPerC() / TEMPERATURE_FACTOR, inlet.degreesPerC() * TEMPERATURE_FACTOR)) {
      all.add(
          new Variation(
              "degrees_per_c",
              inlet.degreesPerC(),
              degrees,
              withInlet(site, inlet.wattsPerC(), degrees)));
    }
    for (double factor : List.of(0.5, 2.0)) {
      List<CoolingCurve.Point> points =
          site.cooling().points().stream()
              .map(point -> new CoolingCurve.Point(point.rackTempC(), factor * point.cop()))
              .toList();
      all.add(new Variation("cop_factor", 1, factor, site.cooledBy(new CoolingCurve(points))));
    }
    return all.stream().filter(variation -> variation.value != variation.usual).toList();
  }

  private static Site withInlet(Site site, double wattsPerC, double degreesPerC) {
    return site.assuming(InletEffect.assumed(wattsPerC, degreesPerC), site.assumed());
  }
}
