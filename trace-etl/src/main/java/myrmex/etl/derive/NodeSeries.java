package myrmex.etl.derive;

import java.io.IOException;
import java.util.List;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Row;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.io.api.Binary;

/** The series of a batch system's nodes, from the {@link Allocations} of their cores. */
public final class NodeSeries extends SpanMapper {
  public static void derive(Derivation derivation, LogCoverage coverage)
      throws IOException, InterruptedException {
    List<RowInput.Part> allocations =
        RowInput.partsOf(derivation.tables(), Allocations.NAME, Allocations.TABLE.columnNames());
    Job job = derivation.job(SeriesGrid.TABLE, allocations, NodeSeries.class, SpanReducer.class);
    SeriesGrid.ofSeconds(
            derivation.stepOr(Derivation.DEFAULT_STEP_SECONDS), 0, SeriesKind.NODE_METRICS)
        .storeIn(job.getConfiguration());
    coverage.storeIn(job.getConfiguration());
    derivation.run(job);
  }

  @Override
  protected void take(String table, Row allocation) throws IOException, InterruptedException {
    long start = Math.round(allocation.getDouble(Allocations.START) * SeriesGrid.SECOND);
    long end = Math.round(allocation.getDouble(Allocations.END) * SeriesGrid.SECOND);
    if (allocation.getBoolean(Allocations.RUNNING)) {
      // The log ends within a slot, whose rest must not count as idle.
      end = grid().startOf(grid().slotOf(end - 1) + 1);
    }
    String[] hosts = allocation.getString(Allocations.HOSTS).split("\\+", -1);
    String[] cores = allocation.getString(Allocations.HOST_CORES).split("\\+", -1);
    for (int i = 0; i < hosts.length; i++) {
      int percent =
          i == 0 && allocation.isNull(Allocations.CPU_PERCENT)
              ? Allocations.FIRST_HOST_CPU_PERCENT
              : Allocations.CPU_PERCENT;
      double[] values = {allocation.getDoubleOrNaN(percent), Integer.parseInt(cores[i])};
      if (values[1] > 0) {
        span(series(SeriesKind.NODE, Binary.fromString(hosts[i])), place(), start, end, values);
      }
    }
  }
}
