package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.joblog.StoredLog;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.forecast.CapacityOutlook;
import myrmex.queue.forecast.NearTerm;
import myrmex.queue.forecast.Week;
import myrmex.queue.load.LoadTally;
import myrmex.queue.load.Utilisation;
import myrmex.report.forecast.CapacityForecast;
import org.jspecify.annotations.Nullable;

/** Sets a job log's weekly load, and the forecast of its cluster, against its capacity. */
final class CapacityCheck {
  private CapacityCheck() {}

  /**
   * From the range of the curves alone. Null if no job ran in it.
   *
   * @param cores the cluster's; inferred as by {@code usage} if empty
   * @param running the forecast of the cluster's running cores, in order of time; may be empty
   * @param waiting that of its waiting cores; may be empty
   */
  static @Nullable CapacityForecast of(
      Curves curves,
      Workspace workspace,
      OptionalLong cores,
      List<NearTerm.Step> running,
      List<NearTerm.Step> waiting)
      throws IOException, InterruptedException {
    StoredLog log =
        StoredLog.in(curves.ingested(), curves.range(), workspace, "forecast").withoutQueueLoads();
    LoadTally tally = new LoadTally();
    log.scanEnded(tally::addEnded);
    log.scanRunning(tally::addRunning);
    Utilisation load = tally.measure(log, cores, 0, UnaryOperator.identity()).orElse(null);
    if (load == null) {
      return null;
    }
    // Clusters mostly grow, so the most is nearer to today's size than the mean is.
    long size = load.capacity().mostCores();
    return new CapacityForecast(
        size,
        load.capacity().basis(),
        CapacityOutlook.of(Week.in(load.cluster().curve(), load.period()), size),
        NearTerm.of(running, waiting, size));
  }
}
