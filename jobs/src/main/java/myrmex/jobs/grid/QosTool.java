package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.etl.schema.CurveTable;
import myrmex.grid.demand.JobLog;
import myrmex.grid.qos.QosStudy;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import myrmex.jobs.report.SharingChapters;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code grid qos} command. */
@Command(
    name = "qos",
    description = "Reserves bandwidth in advance, and compares ways to choose a stable resource.",
    footer = {"%nExample:", "  myrmex grid qos --trace curve-tables --out stability"})
public final class QosTool extends StudyTool<QosStudy> {
  @Mixin private JobOptions jobs = new JobOptions();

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
    super("qos", QosStudy.SETTINGS, 10);
  }

  @Override
  QosStudy study(Scenario scenario, Workspace workspace, Summary summary)
      throws IOException, InterruptedException {
    JobLog log = jobs.read("priorities, bandwidths and SLAs", workspace, summary);
    if (trace == null) {
      summary.remark("levels_from", "the seeded model");
      TraceOptions.requireNo(metric);
      return new QosStudy(scenario, log, List.of());
    }
    TraceOptions.requireOneOf(List.of(CurveTable.SERIES), trace, workspace);
    List<List<Step>> tracks = LoadOffers.tracksOf(trace, metric, 0, workspace);
    if (tracks.isEmpty()) {
      throw LoadOffers.tooShort(trace, workspace);
    }
    QosStudy study = new QosStudy(scenario, log, tracks);
    summary.remark(
        "levels_from", "the trace; curves that are long enough: " + study.recorded().size());
    return study;
  }

  @Override
  Stream<@Nullable Path> ownInputs() {
    return Stream.concat(jobs.inputs(), Stream.ofNullable(trace));
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("grid qos", SharingChapters::ofQos));
  }
}
