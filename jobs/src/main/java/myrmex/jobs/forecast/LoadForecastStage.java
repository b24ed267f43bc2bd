package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.forecast.NearTerm;
import myrmex.report.SummaryFile;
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
    Optional<ForecastResult> queue =
        ofRunning && forecast.settings().inputs().metric() == null
            ? forecastWaiting(workspace)
            : Optional.empty();
    List<ForecastRow> waiting =
        queue.isEmpty() ? List.of() : outlookIn(workspace.folderOf(WAITING), workspace);
    return result.with(
        CapacityCheck.of(
            forecast.curves(),
            workspace,
            cores,
            stepsOf(ofRunning ? outlookIn(workspace.folder(), workspace) : List.of()),
            stepsOf(waiting)),
        queue
            .map(ForecastResult::windowMae)
            .map(
                errors ->
                    new ForecastResult.Waiting(
                        waiting.get(0).persistence(),
                        waiting.stream().mapToDouble(ForecastRow::forecast).average().orElseThrow(),
                        errors))
            .orElse(null));
  }

  /** Empty if the log has no waits. */
  private Optional<ForecastResult> forecastWaiting(Workspace workspace)
      throws IOException, InterruptedException {
    workspace.progress("forecast: the waiting cores");
    Stage stage =
        new ForecastStage(
            forecast.curves(),
            forecast.settings().forSubfolder(WAITING, SeriesKind.WAITING_CORES),
            forecast.source());
    return Optional.of(
            SummaryFile.of(
                workspace.runStage(
                    WAITING, NoCurvesException.skipping(stage, ForecastResult.COMMAND))))
        .filter(summary -> summary.reasonSkipped().isEmpty())
        .map(summary -> summary.as(ForecastResult.class));
  }

  private static List<ForecastRow> outlookIn(Path folder, Workspace workspace) throws IOException {
    List<ForecastRow> rows = new ArrayList<>();
    ForecastRow.OF_FORECAST.scan(new Dataset(workspace.conf(), folder), rows::add);
    return rows;
  }

  private static List<NearTerm.Step> stepsOf(List<ForecastRow> rows) {
    return rows.stream()
        .map(row -> new NearTerm.Step(row.time(), row.forecast(), row.upper()))
        .toList();
  }
}
