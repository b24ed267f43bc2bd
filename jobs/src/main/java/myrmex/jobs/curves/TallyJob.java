package myrmex.jobs.curves;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import myrmex.etl.mapreduce.CurveInput;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A pass over all curves, with a {@link TallyMapper} and a reducer that adds up the tasks' figures.
 */
public final class TallyJob {
  static final String TABLES = "tables";

  /** Adds exactly, so that the order in which the tasks report cannot show in the result. */
  static final class Sum extends Reducer<Text, BytesWritable, Text, BytesWritable> {
    @Override
    protected void reduce(Text key, Iterable<BytesWritable> parts, Context context)
        throws IOException, InterruptedException {
      Map<Integer, BigDecimal> sums = new TreeMap<>();
      for (BytesWritable part : parts) {
        double[] figures = decode(part);
        for (int i = 0; i < figures.length; i++) {
          sums.merge(i, new BigDecimal(figures[i]), BigDecimal::add);
        }
      }
      context.write(
          key, encode(sums.values().stream().mapToDouble(BigDecimal::doubleValue).toArray()));
    }
  }

  private final Workspace workspace;
  private final Job job;
  private final Path output;

  /**
   * It takes the place of the stage's last such job, whose tables are lost unless they were kept.
   */
  public TallyJob(
      Workspace workspace,
      String name,
      CurveTable input,
      String kind,
      Class<? extends TallyMapper> mapper)
      throws IOException {
    this.workspace = workspace;
    this.job = workspace.engine().newJob(name);
    this.output = new Path(workspace.scratch(), "tally");
    CurveInput.configure(job, input, kind);
    job.setMapperClass(mapper);
    job.setReducerClass(Sum.class);
    job.setNumReduceTasks(1);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, output);
    Engine.useSmallBuffers(job.getConfiguration());
  }

  static BytesWritable encode(double[] figures) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * figures.length);
    bytes.asDoubleBuffer().put(figures);
    return new BytesWritable(bytes.array());
  }

  private static double[] decode(BytesWritable bytes) {
    double[] figures = new double[bytes.getLength() / Double.BYTES];
    ByteBuffer.wrap(bytes.getBytes()).asDoubleBuffer().get(figures);
    return figures;
  }

  /** Gives the map side what it needs to know. */
  public <R extends Record> TallyJob with(Parcel<R> parcel, R contents) throws IOException {
    parcel.send(contents, job, workspace);
    return this;
  }

  /** Runs the job, and passes on each key with its sums, in the order of the keys. */
  public void run(BiConsumer<String, double[]> sink) throws IOException, InterruptedException {
    workspace.fileSystem().delete(output, true);
    workspace.engine().run(job);
    Path file = workspace.reducerFileIn(output);
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(workspace.conf(), SequenceFile.Reader.file(file))) {
      Text key = new Text();
      BytesWritable sums = new BytesWritable();
      while (reader.next(key, sums)) {
        sink.accept(key.toString(), decode(sums));
      }
    }
  }

  /** Moves the tables that the map tasks wrote into the stage's folder. */
  public void keepTables() throws IOException {
    workspace.tables().adopt(new Path(output, TABLES));
  }
}
