package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.engine.WholeFile;
import myrmex.learning.forecast.Baselines;
import myrmex.learning.forecast.Calibration;
import myrmex.learning.forecast.Encoding;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.Training;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Fits one model to its training set, and stores it. */
final class TrainingReducer extends Reducer<IntWritable, NullWritable, NullWritable, NullWritable> {
  static final String BASELINES = "baselines";
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);

  /**
   * What a job is to fit.
   *
   * @param models one for each reducer: the baselines, or the name of a training set
   * @param start the network that all go on from; null for the shared one
   * @param sets the folder of the training sets
   * @param results the folder for the models
   */
  record Order(
      List<String> models,
      Encoding encoding,
      Training training,
      @Nullable Lstm start,
      String sets,
      String results) {}

  @Override
  protected void reduce(IntWritable number, Iterable<NullWritable> unused, Context context)
      throws IOException {
    Configuration conf = context.getConfiguration();
    Order order = ORDER.receive(conf);
    String model = order.models().get(number.get());
    String set = model.equals(BASELINES) ? TrainingOffers.SHARED : model;
    List<Curve> curves =
        CurveTable.in(new Dataset(conf, Paths.fromText(order.sets())), set).orElseThrow().load();
    Path file = new Path(Paths.fromText(order.results()), model);
    WholeFile.write(
        file,
        context,
        draft -> {
          try (OutputStream out = draft.getFileSystem(conf).create(draft)) {
            if (model.equals(BASELINES)) {
              new Baselines(order.encoding(), curves, order.training()).write(out);
            } else {
              train(order, curves).write(out);
            }
          }
        });
  }

  private static Trained train(Order order, List<Curve> curves) {
    Lstm start = order.start();
    if (start != null) {
      return new Trained(order.training().refine(start, order.encoding(), curves), null);
    }
    Training.Result result = order.training().run(order.encoding(), curves);
    return new Trained(result, Calibration.of(order.encoding(), result.network(), curves));
  }
}
