package myrmex.learning.thermal;

import java.util.List;
import java.util.function.ToDoubleFunction;
import myrmex.core.FormatVersion;
import myrmex.learning.ModelFile;

/**
 * A learned room. One small network responds to {@link Loads}, and each server scales and shifts
 * that response. No weight or gain is negative, so heat never falls as a load rises.
 *
 * @param perInletC the heat that one degree at the inlet adds
 * @param servers in order of rack and name
 * @param coresPerServer 0 if the telemetry does not say
 */
public record ThermalModel(
    List<Unit> units, Heat perInletC, List<Server> servers, int coresPerServer) {
  /** How it is stored. */
  public static final ModelFile<ThermalModel> FILE =
      new ModelFile<>(ThermalModel.class, FormatVersion.THERMAL_MODEL, "thermal fit");

  /** A hidden unit: a weight for each load, and for each output. */
  public record Unit(Loads weights, double bias, Heat output) {}

  public Heat heat(Server server, Loads loads, double inletC) {
    double power = 0;
    double temp = 0;
    for (Unit unit : units) {
      Loads weights = unit.weights();
      double sum =
          unit.bias()
              + weights.now() * loads.now()
              + weights.recent() * loads.recent()
              + weights.lasting() * loads.lasting()
              + weights.rack() * loads.rack();
      double softsign = sum / (1 + Math.abs(sum));
      power += softsign * unit.output().powerW();
      temp += softsign * unit.output().tempC();
    }
    return new Heat(
        Math.max(
            0,
            server.base().powerW() + server.gain().powerW() * power + perInletC.powerW() * inletC),
        server.base().tempC() + server.gain().tempC() * temp + perInletC.tempC() * inletC);
  }

  /** After a long time at these loads, at the server's usual inlet temperature. */
  public Heat settled(Server server, double load, double rackLoad) {
    return heat(server, Loads.settled(load, rackLoad), server.inletC());
  }

  /** A server with the mean of each learned figure. */
  public Server typical() {
    return new Server(
        "",
        "",
        new Heat(mean(server -> server.base().powerW()), mean(server -> server.base().tempC())),
        new Heat(mean(server -> server.gain().powerW()), mean(server -> server.gain().tempC())),
        mean(Server::inletC),
        0,
        0,
        1);
  }

  private double mean(ToDoubleFunction<Server> figure) {
    return servers.stream().mapToDouble(figure).average().orElseThrow();
  }
}
