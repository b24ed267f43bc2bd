package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.grid.qos.QosStudy;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.QosChapter;
import myrmex.report.grid.QosDetails;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code grid qos} command. */
@Command(
    name = "qos",
    description = "Reserves bandwidth in advance, and compares ways to choose a stable resource.",
    footer = {"%nExample:", "  myrmex grid qos --trace curve-tables --out stability"})
public final class QosTool extends JobStudyTool {

  @Option(
      names = "--trace",
      paramLabel = "INGESTED",
      description =
          "A resource's levels are what a curve of this folder's series leaves free. Default: a model.")
  private @Nullable Path trace;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description =
          "With --trace: the load of a series. Default: cpu_pct or cpu; cores for a job log.")
  private @Nullable String metric;

  public QosTool() {
    super("qos", QosStudy.SETTINGS, QosChapter::of);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    TimeRange range = range(trace != null, "--jobs or --trace");
    Jobs jobs = readJobs("priorities, bandwidths and SLAs", range, workspace);
    QosStudy study = new QosStudy(scenario, jobs.log(), levels(range, workspace));
    return new GridResult(compare(study, workspace), QosDetails.of(study, jobs.source()));
  }

  /** None without a trace. */
  private List<List<Step>> levels(TimeRange range, Workspace workspace)
      throws IOException, InterruptedException {
    if (trace == null) {
      TraceOptions.requireNo(metric);
      return List.of();
    }
    TraceOptions.requireOneOf(List.of(CurveTable.SERIES), trace, workspace);
    List<List<Step>> tracks = LoadSample.tracksOf(trace, metric, range, 0, workspace);
    if (tracks.isEmpty()) {
      throw LoadSample.tooShort(trace, range, workspace);
    }
    return tracks;
  }

  @Override
  Stream<Path> ownInputs() {
    return Stream.concat(super.ownInputs(), Stream.ofNullable(trace));
  }
}
