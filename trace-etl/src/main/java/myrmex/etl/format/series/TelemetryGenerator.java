package myrmex.etl.format.series;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.etl.synthetic.CurveShape;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.synthetic.Seeds;
import myrmex.etl.synthetic.SyntheticTrace;

/**
 * The load, power and temperatures of a {@link MachineRoom}'s servers, in a series CSV for each
 * day.
 */
record TelemetryGenerator(long rows, long seed) implements SyntheticTrace {
  static final long MOST_ROWS = 1_000_000_000;

  private static final String HEADER = "time,node,rack,cpu_pct,power_w,cpu_temp_c,inlet_temp_c";
  private static final int STEP_SECONDS = 300;
  private static final int STEPS_PER_DAY = MachineRoom.DAY / STEP_SECONDS;
  private static final List<CurveShape> CURVES = List.of(CurveShape.values());

  private static final double IDLE_WATTS = 120;
  private static final double LOAD_WATTS = 170;

  /** The share of the way to its steady temperature that a CPU goes in one step. */
  private static final double RESPONSE = 0.6;

  /** A small file has fewer servers, to give each two days. */
  private int steps() {
    long servers = Math.max(1, Math.min(MachineRoom.SERVERS, rows / (2 * STEPS_PER_DAY)));
    return Math.toIntExact(1 + (rows - 1) / servers);
  }

  @Override
  public List<File> files() {
    return IntStream.rangeClosed(0, (steps() - 1) / STEPS_PER_DAY)
        .mapToObj(
            day ->
                new File(
                    "samples", "telemetry-" + MachineRoom.dateOf(day) + ".csv.gz", List.of(HEADER)))
        .toList();
  }

  /** One for each server. */
  @Override
  public int blocks() {
    return Math.toIntExact(1 + (rows - 1) / steps());
  }

  @Override
  public void write(int server, Sink sink) throws IOException, InterruptedException {
    Random random = Seeds.of(seed, server);
    CurveShape curve = CURVES.get(server % CURVES.size());
    long curveSeed = random.nextLong();
    double degreesPerWatt = 0.14 + 0.06 * random.nextDouble();
    // Servers higher in a rack breathe warmer air.
    double meanInlet =
        18 + 4.0 * (server % MachineRoom.SERVERS_PER_RACK) / MachineRoom.SERVERS_PER_RACK;
    double temperature = meanInlet + degreesPerWatt * IDLE_WATTS;
    String names = MachineRoom.nameOf(server) + "," + MachineRoom.rackOf(server);
    long steps = Math.min(steps(), rows - (long) server * steps());
    for (int step = 0; step < steps; step++) {
      double level =
          curve.level(step, (double) step / steps, curveSeed) + 0.03 * random.nextGaussian();
      double load = Math.max(0, Math.min(1, level));
      double inlet = meanInlet + StrictMath.sin(2 * Math.PI * step / STEPS_PER_DAY);
      double watts =
          IDLE_WATTS + LOAD_WATTS * StrictMath.pow(load, 0.8) + 3 * random.nextGaussian();
      temperature += RESPONSE * (inlet + degreesPerWatt * watts - temperature);
      long time = MachineRoom.START + (long) step * STEP_SECONDS;
      sink.accept(
          step / STEPS_PER_DAY,
          time,
          String.join(
              ",",
              Long.toString(time),
              names,
              tenths(100 * load),
              tenths(watts),
              tenths(temperature),
              tenths(inlet)));
    }
  }

  private static String tenths(double value) {
    return BigDecimal.valueOf(Math.round(10 * value), 1).toPlainString();
  }
}
