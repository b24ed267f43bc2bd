package myrmex.learning.thermal;

import java.io.Serializable;

/**
 * The parameters of one server.
 *
 * @param base its power and temperature where the shared response and the inlet temperature are 0
 * @param gain what it adds for each unit of the shared response; never negative
 * @param inletC its mean inlet temperature, which a simulated room holds
 * @param points how many points it was learned from
 * @param leastLoad the lowest load among them; outside this range the model extrapolates
 */
public record ServerModel(
    String name,
    String rack,
    ThermalState base,
    ThermalState gain,
    double inletC,
    int points,
    double leastLoad,
    double mostLoad)
    implements Serializable {
  private static final double NEAR = 0.05;

  /** Whether this load is more than five percentage points outside the range that was seen. */
  public boolean extrapolatesAt(double load) {
    return load < leastLoad - NEAR || load > mostLoad + NEAR;
  }
}
