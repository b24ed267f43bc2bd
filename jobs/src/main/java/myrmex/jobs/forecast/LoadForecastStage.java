package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.forecast.NearTerm;
import myrmex.report.forecast.ForecastResult;
import org.apache.hadoop.fs.Path;

/**
 * Forecasts the load of a job log's cluster, and sets it against the capacity. Unless a metric is
 * chosen, it forecasts the running cores, and the waiting cores in a subfolder.
 *
 * @param cores the cluster's; inferred if empty
 */
public record LoadForecastStage(ForecastStage forecast, OptionalLong cores) implements Stage {
  private static final String WAITING = "waiting";

  @Override
  public ForecastResult run(Workspace workspace) throws IOException, InterruptedException {
    ForecastResult result = forecast.run(workspace);
    boolean ofRunning = result.metric().equals(SeriesKind.RUNNING_CORES);
    if (ofRunning && forecast.settings().inputs().metric() == null) {
      workspace.progress("forecast: the waiting cores");
      Stage waiting =
          new ForecastStage(
              forecast.curves(),
              forecast.settings().forSubfolder(WAITING, SeriesKind.WAITING_CORES),
              forecast.source());
      workspace.runStage(WAITING, NoCurvesException.skipping(waiting, ForecastResult.COMMAND));
    }
    return result.with(
        CapacityCheck.of(
            forecast.curves(),
            workspace,
            cores,
            ofRunning ? outlookIn(workspace.folder(), workspace) : List.of(),
            outlookIn(workspace.folderOf(WAITING), workspace)));
  }

  private static List<NearTerm.Step> outlookIn(Path folder, Workspace workspace)
      throws IOException {
    List<NearTerm.Step> steps = new ArrayList<>();
    ForecastRow.OF_FORECAST.scan(
        new Dataset(workspace.conf(), folder),
        row -> steps.add(new NearTerm.Step(row.time(), row.forecast(), row.upper())));
    return steps;
  }
}
