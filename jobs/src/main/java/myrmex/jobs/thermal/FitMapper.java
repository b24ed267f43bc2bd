package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.stream.Stream;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.engine.Paths;
import myrmex.learning.thermal.Sensor;
import myrmex.learning.thermal.Telemetry;
import myrmex.learning.thermal.ThermalFit;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** The one task that learns a room. It streams the telemetry, and holds a bounded sample of it. */
final class FitMapper extends Mapper<IntWritable, NullWritable, NullWritable, NullWritable> {
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);
  static final Parcel<ThermalFit> RESULT = new Parcel<>(ThermalFit.class);

  record Order(String ingested, int steps, long seed, String result) {}

  @Override
  protected void map(IntWritable unused, NullWritable nothing, Context context) throws IOException {
    Order order = ORDER.receive(context.getConfiguration());
    Dataset tables = new Dataset(context.getConfiguration(), Paths.fromText(order.ingested()));
    CurveTable series = CurveTable.in(tables, CurveTable.SERIES).orElseThrow();
    CurveTable telemetry =
        series.select(
            Stream.concat(
                    Sensor.metrics().stream(),
                    Stream.of(Telemetry.CORES).filter(series.metrics()::contains))
                .toList());
    RESULT.write(
        ThermalFit.of(telemetry::scan, order.steps(), order.seed()),
        Paths.fromText(order.result()),
        context);
  }
}
