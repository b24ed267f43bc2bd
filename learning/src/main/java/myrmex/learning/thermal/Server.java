package myrmex.learning.thermal;

/**
 * What is particular to one server.
 *
 * @param base its heat where the shared response and the inlet temperature are 0
 * @param gain its heat for each unit of the shared response; never negative
 * @param inletC its mean inlet temperature, which a simulated room holds
 * @param points how many points it was learned from
 * @param leastLoad the lowest load among them; outside this range the model extrapolates
 */
public record Server(
    String name,
    String rack,
    Heat base,
    Heat gain,
    double inletC,
    int points,
    double leastLoad,
    double mostLoad) {
  private static final double NEAR = 0.05;

  /** Whether this load is more than five points outside the range that was seen. */
  public boolean extrapolatesAt(double load) {
    return load < leastLoad - NEAR || load > mostLoad + NEAR;
  }
}
