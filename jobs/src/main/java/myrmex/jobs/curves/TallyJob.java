package myrmex.jobs.curves;

import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import myrmex.core.Curve;
import myrmex.etl.mapreduce.CurveInput;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Tally;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A MapReduce job over all curves. Its map tasks write rows and add figures under keys, and its
 * reducer adds those up.
 */
public final class TallyJob {
  private static final String TABLES = "tables";

  /** The map side. Its keys are records, and two are equal if they read the same as text. */
  public interface Pass<K extends Serializable> extends Serializable {
    void run(CurvePart curves, Tally<K> tally, TableOutput tables)
        throws IOException, InterruptedException;
  }

  private record KeyedFigures(Serializable key, double[] figures) implements Serializable {
    static KeyedFigures from(BytesWritable bytes) {
      return SerializationUtils.deserialize(bytes.getBytes());
    }

    BytesWritable toBytes() {
      return new BytesWritable(SerializationUtils.serialize(this));
    }
  }

  private TallyJob() {}

  /**
   * Runs a job, and gives each key with its totals to {@code sink}. It replaces the stage's last
   * such job, whose tables are lost unless they were kept.
   *
   * @param kind only curves of this kind; empty for all
   */
  @SuppressWarnings("unchecked") // The keys are those of the pass.
  public static <K extends Serializable> void run(
      Workspace workspace,
      String name,
      CurveTable input,
      String kind,
      Pass<K> pass,
      BiConsumer<K, double[]> sink)
      throws IOException, InterruptedException {
    Job job = workspace.engine().newJob(name);
    CurveInput.configure(job, input, kind);
    job.setMapperClass(PassMapper.class);
    job.setReducerClass(SumReducer.class);
    job.setNumReduceTasks(1);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, outputOf(workspace));
    Engine.useSmallBuffers(job.getConfiguration());
    JobArgument.set(job, pass, workspace);
    workspace.fileSystem().delete(outputOf(workspace), true);
    workspace.engine().run(job);
    Path file = workspace.reducerFileIn(outputOf(workspace));
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(workspace.conf(), SequenceFile.Reader.file(file))) {
      BytesWritable bytes = new BytesWritable();
      while (reader.next(new Text(), bytes)) {
        KeyedFigures total = KeyedFigures.from(bytes);
        sink.accept((K) total.key(), total.figures());
      }
    }
  }

  /** Moves the tables of the stage's last job into its folder. */
  public static void keepTables(Workspace workspace) throws IOException {
    workspace.tables().adopt(new Path(outputOf(workspace), TABLES));
  }

  private static Path outputOf(Workspace workspace) {
    return new Path(workspace.scratch(), "tally");
  }

  static final class PassMapper extends Mapper<NullWritable, Curve, Text, BytesWritable> {
    @Override
    public void run(Mapper<NullWritable, Curve, Text, BytesWritable>.Context context)
        throws IOException, InterruptedException {
      Pass<?> pass = JobArgument.get(context.getConfiguration(), Pass.class);
      CurvePart curves = new CurvePart(context);
      Map<Serializable, double[]> sums = new LinkedHashMap<>();
      Path folder = new Path(FileOutputFormat.getWorkOutputPath(context), TABLES);
      try (TableOutput tables =
          new TableOutput(new Dataset(curves.conf(), folder), curves.index())) {
        pass.run(
            curves,
            (key, figures) -> {
              double[] sum = sums.computeIfAbsent(key, unused -> new double[figures.length]);
              Arrays.setAll(sum, i -> sum[i] + figures[i]);
            },
            tables);
      }
      for (Map.Entry<Serializable, double[]> sum : sums.entrySet()) {
        context.write(
            new Text(sum.getKey().toString()),
            new KeyedFigures(sum.getKey(), sum.getValue()).toBytes());
      }
    }
  }

  /** Adds exactly, so that the order in which the tasks report cannot show in the result. */
  static final class SumReducer extends Reducer<Text, BytesWritable, Text, BytesWritable> {
    @Override
    protected void reduce(
        Text key,
        Iterable<BytesWritable> parts,
        Reducer<Text, BytesWritable, Text, BytesWritable>.Context context)
        throws IOException, InterruptedException {
      Map<Integer, BigDecimal> sums = new TreeMap<>();
      KeyedFigures part = null;
      for (BytesWritable bytes : parts) {
        part = KeyedFigures.from(bytes);
        for (int i = 0; i < part.figures().length; i++) {
          sums.merge(i, new BigDecimal(part.figures()[i]), BigDecimal::add);
        }
      }
      double[] totals = sums.values().stream().mapToDouble(BigDecimal::doubleValue).toArray();
      context.write(key, new KeyedFigures(Objects.requireNonNull(part).key(), totals).toBytes());
    }
  }
}
