package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.joblog.StoredLog;
import myrmex.jobs.joblog.TimesByQueue;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.features.Projection;
import myrmex.queue.forecast.LoadProjector;
import myrmex.queue.forecast.LoadProjector.Figure;
import org.apache.hadoop.fs.Path;

/** The curves of a job log's load, with what its running and waiting jobs tell of their future. */
final class ProjectedLoad {
  /** Stored models depend on these, and on the figures' names and meanings. */
  private static final List<Long> LEADS_S =
      LongStream.of(0, 15, 30, 60, 120, 240, 480, 720, 1440, 2880, 5760, 10_080)
          .mapToObj(minutes -> 60 * minutes)
          .toList();

  private ProjectedLoad() {}

  private static List<Figure> figuresOf(String metric) {
    return switch (metric) {
      case SeriesKind.RUNNING_CORES ->
          List.of(Figure.HELD_WITH_QUEUE, Figure.HELD, Figure.HELD_TO_LIMITS);
      case SeriesKind.WAITING_CORES -> List.of(Figure.STILL_WAITING, Figure.UNSERVED, Figure.HELD);
      default -> List.of();
    };
  }

  /** The same for every log. Empty unless the metric is one of the load. */
  static List<Projection> of(String metric) {
    return figuresOf(metric).stream()
        .map(figure -> new Projection(figure.toString(), LEADS_S))
        .toList();
  }

  /**
   * The table with the metrics that a splitter reads, of which any projections are worked out.
   *
   * @param model how messages name what needs those metrics
   */
  static CurveTable tableFor(
      CurveSplitter splitter, CurveTable all, Curves curves, String model, Workspace workspace)
      throws IOException, InterruptedException {
    Inputs inputs = splitter.inputs();
    boolean projected = all.ofLoad() && !inputs.projections().isEmpty();
    return Curves.withMetrics(
        projected ? write(all, curves, inputs.metric(), workspace) : all,
        splitter.metrics(),
        model);
  }

  /**
   * Writes the curves of the kind into the scratch folder, with the metrics of {@code load} and
   * then those of the projections.
   */
  static CurveTable write(CurveTable load, Curves curves, String metric, Workspace workspace)
      throws IOException, InterruptedException {
    workspace.progress("forecast: projecting the running and waiting jobs");
    TimesByQueue jobs =
        TimesByQueue.of(StoredLog.in(curves.ingested(), curves.range(), workspace, "forecast"));
    boolean ofCluster = SeriesKind.named(curves.kind()) == SeriesKind.CLUSTER;
    List<Curve> plain = new ArrayList<>();
    // The cluster's comes first.
    load.scan(ofCluster ? 1 : Long.MAX_VALUE, plain::add);
    plain.removeIf(curve -> !curve.kind().equals(curves.kind()));

    List<String> metrics = new ArrayList<>(load.metrics());
    of(metric).forEach(projection -> metrics.addAll(projection.metrics()));
    Path folder = new Path(workspace.scratch(), "projected-" + metric);
    workspace.fileSystem().delete(folder, true);
    CurveTable table =
        new CurveTable(
            new Dataset(workspace.conf(), folder),
            CurveTable.SERIES,
            List.copyOf(metrics),
            load.stepSeconds());
    // One curve's projections are held at a time.
    table.write(
        () ->
            plain.stream()
                .map(
                    curve ->
                        curve.with(
                            LoadProjector.project(
                                ofCluster ? jobs.all() : jobs.in(curve.name()),
                                curve.times(),
                                curve.stepSeconds(),
                                LEADS_S,
                                figuresOf(metric))))
                .iterator());
    return table;
  }
}
