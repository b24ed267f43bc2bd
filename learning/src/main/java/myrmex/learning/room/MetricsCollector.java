package myrmex.learning.room;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Adds up the scored steps of an episode. */
final class MetricsCollector {
  private static final int STEPS_PER_HOUR = 3600 / Room.STEP_SECONDS;

  private final Room room;
  private final double[][] sums;
  private final List<ServerState> hours = new ArrayList<>();
  private final DoubleSummaryStatistics busyTemp = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics waitSteps = new DoubleSummaryStatistics();
  private int steps;
  private double coolingW;

  private double peakTemp;
  private long hotSteps;
  private long extrapolatedSteps;
  private int finished;
  private int split;

  MetricsCollector(Room room) {
    this.room = room;
    this.sums = new double[room.servers()][4];
  }

  void step() {
    for (int server = 0; server < sums.length; server++) {
      ServerState level = room.server(server);
      sums[server][0] += level.load();
      sums[server][1] += level.free();
      sums[server][2] += level.powerW();
      sums[server][3] += level.tempC();
      if (level.free() < 1) {
        busyTemp.accept(level.tempC());
      }

      peakTemp = Math.max(peakTemp, level.tempC());
      hotSteps += level.tempC() >= room.scenario().reward().hotSpotC() ? 1 : 0;
      extrapolatedSteps += room.modelOf(server).extrapolatesAt(level.load()) ? 1 : 0;
    }
    coolingW += room.coolingW();
    if (++steps % STEPS_PER_HOUR == 0) {
      hours.add(room.mean());
    }
  }

  void started(Arrival arrival, int step, int parts) {
    waited(arrival, step);
    int cores = room.scenario().size().coresPerServer();
    finished += step + arrival.steps() <= room.scenario().steps() ? 1 : 0;
    split += parts > (arrival.job().cores() + cores - 1) / cores ? 1 : 0;
  }

  void waited(Arrival arrival, int until) {
    waitSteps.accept(Math.max(0, until) - Math.max(0, arrival.step()));
  }

  EpisodeResult result() {
    List<ServerState> servers =
        Arrays.stream(sums)
            .map(
                sum ->
                    new ServerState(sum[0] / steps, sum[1] / steps, sum[2] / steps, sum[3] / steps))
            .toList();
    ServerState mean = ServerState.mean(0, servers.size(), servers::get);
    double serverSteps = (double) steps * servers.size();
    double itKwh = mean.powerW() * serverSteps / STEPS_PER_HOUR / 1000;
    double coolingKwh = coolingW / STEPS_PER_HOUR / 1000;

    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    metrics.put(
        Metric.REWARD,
        room.scenario()
            .reward()
            .of(
                mean.powerW() + coolingW / serverSteps,
                busyTemp.getAverage(),
                hotSteps / serverSteps));
    metrics.put(Metric.ENERGY_KWH, itKwh + coolingKwh);
    metrics.put(Metric.IT_ENERGY_KWH, itKwh);
    metrics.put(Metric.COOLING_ENERGY_KWH, coolingKwh);
    metrics.put(Metric.MEAN_BUSY_TEMP_C, busyTemp.getAverage());
    metrics.put(Metric.MEAN_TEMP_C, mean.tempC());
    metrics.put(Metric.PEAK_TEMP_C, peakTemp);
    metrics.put(Metric.HOT_SPOT_HOURS, (double) hotSteps / STEPS_PER_HOUR);
    metrics.put(Metric.JOBS_FINISHED, (double) finished);
    metrics.put(Metric.MEAN_WAIT_S, waitSteps.getAverage() * Room.STEP_SECONDS);
    metrics.put(Metric.SPLIT_JOBS, (double) split);
    metrics.put(Metric.LOAD, 1 - mean.free());
    metrics.put(Metric.EXTRAPOLATED_SHARE, extrapolatedSteps / serverSteps);
    return new EpisodeResult(metrics, servers, hours);
  }
}
