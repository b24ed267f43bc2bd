package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * A rule for a sleeping room, with its settings. Each sets the supply by the {@link Thermostat}.
 *
 * @param idleS how long a server is idle before it may sleep
 * @param spareShare the share of the servers that is kept awake and empty; with a forecast, at a
 *     rate of one job for each server and hour
 * @param exponent the power of the forecast rate that the pool grows with
 */
public record RuleSetting(Rule rule, int idleS, double spareShare, double exponent)
    implements Serializable {
  /** The rules that the agent is compared with. */
  public enum Rule {
    /** Slurm's: jobs go by node weight, and a server sleeps once it has been idle for a while. */
    IDLE_TIMEOUT,
    /** Fills the servers in use first, and keeps a fixed number of spares. */
    SPARE_POOL,
    /** The same, with as many spares as the forecast of demand calls for. */
    FORECAST_POOL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The timeouts that are tried for Slurm. */
  public static final List<Integer> TIMEOUTS_S =
      List.of(
          60, 300, 600, 900, 1200, 1800, 2700, 3600, 5400, 7200, 10_800, 14_400, 21_600, 43_200,
          86_400);

  /** Every setting that tuning tries. */
  public static List<RuleSetting> grid() {
    List<RuleSetting> grid = new ArrayList<>();
    TIMEOUTS_S.forEach(idleS -> grid.add(new RuleSetting(Rule.IDLE_TIMEOUT, idleS, 0, 0)));
    for (int idleS : new int[] {120, 300, 900, 2700}) {
      for (int perMille : new int[] {0, 5, 10, 20, 30, 45, 70, 100, 150, 250}) {
        grid.add(new RuleSetting(Rule.SPARE_POOL, idleS, perMille / 1000.0, 0));
        if (perMille > 0) {
          grid.add(new RuleSetting(Rule.FORECAST_POOL, idleS, 3 * perMille / 1000.0, 0.5));
          grid.add(new RuleSetting(Rule.FORECAST_POOL, idleS, 8 * perMille / 1000.0, 1));
        }
      }
    }
    return grid;
  }

  /** The settings, in words. */
  public String describe() {
    String spares =
        switch (rule) {
          case IDLE_TIMEOUT -> "";
          case SPARE_POOL ->
              String.format(Locale.ROOT, "%.1f%% of the servers spare, ", 100 * spareShare);
          case FORECAST_POOL ->
              "a spare share of "
                  + spareShare
                  + (exponent == 1 ? " x forecast, " : " x sqrt(forecast), ");
        };
    return spares + "sleep after " + idleS + " s";
  }

  /** A policy for one episode. */
  public Controller start(Outlook outlook, Thermostat thermostat) {
    return new Controller() {
      private int spares;

      @Override
      public void place(Servers servers, Run run) {
        Controller.inParts(
            servers,
            run,
            cores ->
                rule == Rule.IDLE_TIMEOUT
                    ? Choices.firstAwake(servers, cores)
                    : Choices.tightest(servers, cores));
      }

      @Override
      public void react(Servers servers) {
        Choices.wakeUpTo(servers, spares);
      }

      @Override
      public void tick(Servers servers) {
        double share = spareShare * StrictMath.pow(outlook.forecast(servers.nowS()), exponent);
        spares = (int) Math.round(Math.min(1, share) * servers.site().servers());
        Choices.wakeUpTo(servers, spares);
        Choices.sleepDownTo(servers, spares, idleS);
      }

      @Override
      public OptionalDouble supplyOffsetC(Servers servers) {
        return thermostat.steer(servers);
      }
    };
  }
}
