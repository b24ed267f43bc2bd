package myrmex.learning.sleep;

import myrmex.learning.thermal.LoadFeatures;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;

/**
 * Each server's steady power and CPU temperature at the supply of the telemetry, from a table of
 * the model's shared response. Loads run from 0 to 1.
 */
public final class SteadyStates {
  private static final int LOADS = 240;
  private static final int RACK_LOADS = 20;

  /** Keeps the response above the floor of 0 W that the model has. */
  private static final double LIFT_W = 1e6;

  private final double[] power = new double[(LOADS + 1) * (RACK_LOADS + 1)];
  private final double[] temp = new double[power.length];
  private final double[] baseW;
  private final double[] gainW;
  private final double[] baseC;
  private final double[] gainC;
  private final double[] ceilingC;

  public SteadyStates(Site site) {
    ThermalModel model = site.model();
    ServerModel unit =
        new ServerModel("", "", new ThermalState(LIFT_W, 0), new ThermalState(1, 1), 0, 0, 0, 1);
    for (int load = 0; load <= LOADS; load++) {
      for (int rack = 0; rack <= RACK_LOADS; rack++) {
        LoadFeatures loads =
            LoadFeatures.steadyState((double) load / LOADS, (double) rack / RACK_LOADS);
        ThermalState response = model.predict(unit, loads, 0);
        power[cell(loads.now(), loads.rack())] = response.powerW() - LIFT_W;
        temp[cell(loads.now(), loads.rack())] = response.tempC();
      }
    }
    this.baseW = new double[site.servers()];
    this.gainW = new double[site.servers()];
    this.baseC = new double[site.servers()];
    this.gainC = new double[site.servers()];
    this.ceilingC = new double[site.servers()];
    for (int server = 0; server < site.servers(); server++) {
      ServerModel own = site.server(server);
      baseW[server] = own.base().powerW() + model.perInletC().powerW() * own.inletC();
      baseC[server] = own.base().tempC() + model.perInletC().tempC() * own.inletC();
      gainW[server] = own.gain().powerW();
      gainC[server] = own.gain().tempC();
      double headroomC = site.assumed().cpuLimitC() - tempC(server, 1, 1);
      ceilingC[server] = Math.max(Site.COLDEST_OFFSET_C, headroomC / site.inlet().degreesPerC());
    }
  }

  private static int cell(double load, double rackLoad) {
    int row = (int) (rackLoad * RACK_LOADS + 0.5);
    return row * (LOADS + 1) + (int) (load * LOADS + 0.5);
  }

  /** The highest offset of the supply at which it stays within the limit, whatever it runs. */
  public double ceilingC(int server) {
    return ceilingC[server];
  }

  public double powerW(int server, double load, double rackLoad) {
    return Math.max(0, baseW[server] + gainW[server] * power[cell(load, rackLoad)]);
  }

  public double tempC(int server, double load, double rackLoad) {
    return baseC[server] + gainC[server] * temp[cell(load, rackLoad)];
  }
}
