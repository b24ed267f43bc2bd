package myrmex.learning.sleep;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Metric;
import myrmex.learning.room.ServerState;
import myrmex.learning.thermal.ServerModel;

/**
 * Adds up the scored part of an episode. Energy and waits are exact; the rest is sampled at each
 * step.
 */
final class Meter {
  private static final double JOULES_PER_KWH = 3.6e6;
  private static final int STEPS_PER_HOUR = 3600 / Heat.STEP_S;

  private final Servers servers;
  private final Site site;
  private final Heat heat;
  private final Arrivals arrivals;
  private final ServerModel[] models;
  private final Tally[] days;
  private final double[] sums;
  private final int[] cyclesBefore;
  private final List<ServerState> hours = new ArrayList<>();
  private double itBeforeJ;
  private double coolingBeforeJ;
  private double bookedJ;
  private double busyTempC;
  private double peakTempC;
  private double offsetC;
  private long busySteps;
  private long asleepSteps;
  private long extrapolatedSteps;
  private int steps;
  private int finished;
  private int split;

  Meter(Servers servers, Arrivals arrivals) {
    this.servers = servers;
    this.site = servers.site();
    this.heat = servers.heat();
    this.arrivals = arrivals;
    this.models = site.slots().stream().map(Site.Slot::server).toArray(ServerModel[]::new);
    this.days = new Tally[arrivals.periodDays()];
    this.sums = new double[4 * site.servers()];
    this.cyclesBefore = new int[site.servers()];
    Arrays.fill(days, Tally.ZERO);
  }

  void placed(Run run) {
    Job job = run.job();
    waited(job, Math.min(run.startS(), arrivals.endS()));
    finished += run.endS() > 0 && run.endS() <= arrivals.endS() ? 1 : 0;
    split += run.endS() > 0 && run.parts().size() > site.serversFor(job.cores()) ? 1 : 0;
  }

  void neverPlaced(Job job) {
    waited(job, arrivals.endS());
  }

  private void waited(Job job, int untilS) {
    if (job.arrivalS() >= 0) {
      book(job.arrivalS(), new Tally(0, 0, 0, 1, untilS - job.arrivalS(), untilS - job.dueS()));
    }
  }

  private void book(int timeS, Tally tally) {
    days[arrivals.dayAt(timeS)] = days[arrivals.dayAt(timeS)].plus(tally);
  }

  /** Closes the step that ends now. */
  void step() {
    if (servers.nowS() == 0) {
      itBeforeJ = heat.itJ();
      coolingBeforeJ = heat.coolingJ();
      bookedJ = itBeforeJ + coolingBeforeJ;
      Arrays.setAll(cyclesBefore, servers::cycles);
    }
    if (servers.nowS() <= 0) {
      return;
    }
    double cores = site.coresPerServer();
    for (int server = 0; server < models.length; server++) {
      double tempC = heat.tempC(server);
      sums[4 * server] += heat.load(server);
      sums[4 * server + 1] += servers.freeCores(server) / cores;
      sums[4 * server + 2] += heat.powerW(server);
      sums[4 * server + 3] += tempC;
      if (servers.asleep().get(server)) {
        asleepSteps++;
        continue;
      }
      if (!servers.isEmpty(server)) {
        busyTempC += tempC;
        busySteps++;
      }
      peakTempC = tempC > peakTempC ? tempC : peakTempC;
      extrapolatedSteps += models[server].extrapolatesAt(heat.load(server)) ? 1 : 0;
    }
    offsetC += heat.offsetC();
    double joules = heat.itJ() + heat.coolingJ() - bookedJ;
    bookedJ += joules;
    book(
        servers.nowS() - 1,
        new Tally(
            (double) Heat.STEP_S / Arrivals.DAY_S,
            joules / JOULES_PER_KWH,
            (double) heat.hotSpots() / STEPS_PER_HOUR,
            0,
            0,
            0));
    if (++steps % STEPS_PER_HOUR == 0) {
      hours.add(
          ServerState.mean(
              0,
              models.length,
              server ->
                  new ServerState(
                      heat.load(server),
                      servers.freeCores(server) / cores,
                      heat.powerW(server),
                      heat.tempC(server))));
    }
  }

  /** At the end of the episode. Its servers are in the order of the racks. */
  Outcome outcome() {
    step();
    ServerState[] means = new ServerState[models.length];
    for (int server = 0; server < means.length; server++) {
      int at = 4 * server;
      means[site.slots().get(server).position()] =
          new ServerState(
              sums[at] / steps, sums[at + 1] / steps, sums[at + 2] / steps, sums[at + 3] / steps);
    }
    ServerState mean = ServerState.mean(0, means.length, server -> means[server]);
    Tally total = Arrays.stream(days).reduce(Tally.ZERO, Tally::plus);
    double serverSteps = (double) steps * means.length;
    double[] cyclesPerDay =
        IntStream.range(0, means.length)
            .mapToDouble(
                server ->
                    (double) (servers.cycles(server) - cyclesBefore[server]) / arrivals.days())
            .toArray();

    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    metrics.put(Metric.ENERGY_KWH, total.energyKwh());
    metrics.put(Metric.IT_ENERGY_KWH, (heat.itJ() - itBeforeJ) / JOULES_PER_KWH);
    metrics.put(Metric.COOLING_ENERGY_KWH, (heat.coolingJ() - coolingBeforeJ) / JOULES_PER_KWH);
    metrics.put(Metric.MEAN_BUSY_TEMP_C, busyTempC / Math.max(1, busySteps));
    metrics.put(Metric.MEAN_TEMP_C, mean.tempC());
    metrics.put(Metric.PEAK_TEMP_C, peakTempC);
    metrics.put(Metric.HOT_SPOT_HOURS, total.hotSpotHours());
    metrics.put(Metric.JOBS_FINISHED, (double) finished);
    metrics.put(Metric.MEAN_WAIT_S, total.meanWaitS());
    metrics.put(Metric.SPLIT_JOBS, (double) split);
    metrics.put(Metric.LOAD, 1 - mean.free());
    metrics.put(Metric.EXTRAPOLATED_SHARE, extrapolatedSteps / serverSteps);
    metrics.put(Metric.JOBS_ARRIVED, total.jobs());
    metrics.put(Metric.ADDED_WAIT_S, total.meanAddedWaitS());
    metrics.put(Metric.AWAKE_SHARE, 1 - asleepSteps / serverSteps);
    metrics.put(Metric.CYCLES_PER_DAY, Arrays.stream(cyclesPerDay).average().orElseThrow());
    metrics.put(Metric.MOST_CYCLES_PER_DAY, Arrays.stream(cyclesPerDay).max().orElseThrow());
    metrics.put(Metric.SUPPLY_OFFSET_C, offsetC / steps);
    return new Outcome(new EpisodeResult(metrics, List.of(means), hours), List.of(days));
  }
}
