package myrmex.etl;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.io.api.Binary;

/** The series of PBS nodes, from the runs that occupied them. */
final class NodeSeries extends SpanMapper {
  private static final List<String> COLUMNS =
      List.of("start_s", "end_s", "cpu_time_s", "cores", "hosts", "host_cores");
  private static final int START = COLUMNS.indexOf("start_s");
  private static final int END = COLUMNS.indexOf("end_s");
  private static final int CPU_TIME = COLUMNS.indexOf("cpu_time_s");
  private static final int CORES = COLUMNS.indexOf("cores");
  private static final int HOSTS = COLUMNS.indexOf("hosts");
  private static final int HOST_CORES = COLUMNS.indexOf("host_cores");

  static void derive(Derivation derivation) throws IOException, InterruptedException {
    List<RowInput.Part> runs = RowInput.partsOf(derivation.tables(), JobRuns.TABLE.name(), COLUMNS);
    Job job = derivation.job(SeriesGrid.TABLE, runs, NodeSeries.class, SpanReducer.class);
    SeriesGrid.ofSeconds(
            derivation.stepOr(Derivation.DEFAULT_STEP_SECONDS), 0, SeriesKind.NODE_METRICS)
        .storeIn(job.getConfiguration());
    Silences.in(derivation.tables()).storeIn(job.getConfiguration());
    derivation.run(job);
  }

  @Override
  void take(String table, Row run) throws IOException, InterruptedException {
    if (run.isNull(END)) {
      return;
    }
    long start = Math.round(run.getDouble(START) * SeriesGrid.SECOND);
    long end = Math.round(run.getDouble(END) * SeriesGrid.SECOND);
    // Not cpu_pct, whose wall time leaves out the time for which a job was suspended.
    double percent =
        100
            * run.getDoubleOrNaN(CPU_TIME)
            / (run.getLong(CORES) * (run.getDouble(END) - run.getDouble(START)));
    String[] hosts = run.getString(HOSTS).split("\\+", -1);
    String[] cores = run.getString(HOST_CORES).split("\\+", -1);
    for (int i = 0; i < hosts.length; i++) {
      double[] values = {percent, Integer.parseInt(cores[i])};
      if (values[1] > 0) {
        span(series(SeriesKind.NODE, Binary.fromString(hosts[i])), place(), start, end, values);
      }
    }
  }
}
