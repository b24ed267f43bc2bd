package myrmex.learning.sleep;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import myrmex.learning.room.SettingsFile;

/**
 * What telemetry cannot tell about sleep and cooling. {@code conf/sleep.csv} explains each figure.
 */
public record Assumptions(
    int wakeS,
    int suspendS,
    double asleepW,
    double cycleWh,
    int cyclesPerDay,
    double coolingGainPct,
    @JsonProperty("supply_c_per_hour") double supplyCPerHour,
    double inletLimitC,
    double cpuLimitC)
    implements Serializable {
  /** The figures in the order of the components, each with its range. */
  public enum Figure {
    WAKE_S(0, 3600),
    SUSPEND_S(0, 3600),
    ASLEEP_W(0, 1000),
    CYCLE_WH(0, 1000),
    CYCLES_PER_DAY(0, 1440),
    COOLING_GAIN_PCT(0, 20),
    SUPPLY_C_PER_HOUR(0.1, 1000),
    INLET_LIMIT_C(0, 60),
    CPU_LIMIT_C(30, 125);

    private final int most;
    private final double least;

    Figure(double least, int most) {
      this.least = least;
      this.most = most;
    }

    private SettingsFile.Setting setting() {
      String from = least < 1 && least > 0 ? Double.toString(least) : Long.toString((long) least);
      return new SettingsFile.Setting(
          toString(), least, most, "from %s to %d for %s".formatted(from, most, this));
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final List<Figure> FIGURES = List.of(Figure.values());

  /** Reads CSV with the columns {@code setting} and {@code value}. */
  public static Assumptions read(InputStream in, String file) throws IOException {
    return of(SettingsFile.read(in, file, FIGURES.stream().map(Figure::setting).toList()));
  }

  /** Delays are rounded up, and the limit on cycles down. */
  private static Assumptions of(double[] values) {
    return new Assumptions(
        (int) Math.ceil(values[0]),
        (int) Math.ceil(values[1]),
        values[2],
        values[3],
        (int) values[4],
        values[5],
        values[6],
        values[7],
        values[8]);
  }

  private double[] values() {
    return new double[] {
      wakeS,
      suspendS,
      asleepW,
      cycleWh,
      cyclesPerDay,
      coolingGainPct,
      supplyCPerHour,
      inletLimitC,
      cpuLimitC
    };
  }

  /** The most that the supply moves in one step. */
  public double supplyStepC() {
    return supplyCPerHour * Heat.STEP_S / 3600;
  }

  public double get(Figure figure) {
    return values()[FIGURES.indexOf(figure)];
  }

  /** With another value for one figure, as far as its range allows. */
  public Assumptions with(Figure figure, double value) {
    double[] values = values();
    values[FIGURES.indexOf(figure)] = Math.max(figure.least, Math.min(figure.most, value));
    return of(values);
  }
}
