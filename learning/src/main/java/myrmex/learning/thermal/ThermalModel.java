package myrmex.learning.thermal;

import java.io.Serializable;
import java.util.List;
import java.util.function.ToDoubleFunction;
import myrmex.core.FormatVersion;
import myrmex.learning.ModelFile;

/**
 * Predicts each server's power and CPU temperature as {@code base + gain * f(loads) + perInletC *
 * inlet}. The network f has one softsign layer and is shared; base and gain are the server's own.
 * No weight or gain is negative, so neither output falls as a load rises.
 *
 * @param perInletC what one degree at the inlet adds
 * @param servers in order of rack and name
 * @param coresPerServer 0 if the telemetry does not say
 */
public record ThermalModel(
    List<Unit> units, ThermalState perInletC, List<ServerModel> servers, int coresPerServer)
    implements Serializable {
  /** How it is stored. */
  public static final ModelFile<ThermalModel> FILE =
      new ModelFile<>(ThermalModel.class, FormatVersion.THERMAL_MODEL, "thermal fit");

  /** A hidden unit: a weight for each load, and for each output. */
  public record Unit(LoadFeatures weights, double bias, ThermalState output)
      implements Serializable {}

  public ThermalState predict(ServerModel server, LoadFeatures loads, double inletC) {
    double power = 0;
    double temp = 0;
    for (Unit unit : units) {
      LoadFeatures weights = unit.weights();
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
    return new ThermalState(
        Math.max(
            0,
            server.base().powerW() + server.gain().powerW() * power + perInletC.powerW() * inletC),
        server.base().tempC() + server.gain().tempC() * temp + perInletC.tempC() * inletC);
  }

  /** After a long time at these loads, at the server's mean inlet temperature. */
  public ThermalState steadyState(ServerModel server, double load, double rackLoad) {
    return predict(server, LoadFeatures.steadyState(load, rackLoad), server.inletC());
  }

  /** A server with the mean of each parameter. */
  public ServerModel typical() {
    return new ServerModel(
        "",
        "",
        new ThermalState(
            mean(server -> server.base().powerW()), mean(server -> server.base().tempC())),
        new ThermalState(
            mean(server -> server.gain().powerW()), mean(server -> server.gain().tempC())),
        mean(ServerModel::inletC),
        0,
        0,
        1);
  }

  private double mean(ToDoubleFunction<ServerModel> metric) {
    return servers.stream().mapToDouble(metric).average().orElseThrow();
  }
}
