package myrmex.jobs.curves;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.RecordTable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** The map side of a {@link TallyJob}: it adds up figures under keys, and writes rows to tables. */
public abstract class TallyMapper extends Mapper<NullWritable, Curve, Text, BytesWritable> {
  private final Map<String, double[]> sums = new TreeMap<>();
  private final List<Closeable> files = new ArrayList<>();

  /** This task's file of a table, which is made for its first row. */
  public final class Rows<R extends Record> {
    private final RecordTable<R> table;
    private RecordTable<R>.@Nullable Writer writer;

    private Rows(RecordTable<R> table) {
      this.table = table;
    }

    public void write(R row, Context context) throws IOException, InterruptedException {
      if (writer == null) {
        Path tables = new Path(FileOutputFormat.getWorkOutputPath(context), TallyJob.TABLES);
        writer =
            table.create(
                new Dataset(context.getConfiguration(), tables),
                context.getTaskAttemptID().getTaskID().getId());
        files.add(writer);
      }
      writer.write(row);
    }
  }

  protected final <R extends Record> Rows<R> rowsOf(RecordTable<R> table) {
    return new Rows<>(table);
  }

  /** A key always has the same number of figures. */
  protected final void add(String key, double... figures) {
    double[] sum = sums.computeIfAbsent(key, unused -> new double[figures.length]);
    Arrays.setAll(sum, i -> sum[i] + figures[i]);
  }

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    try {
      super.run(context);
    } finally {
      for (Closeable file : files) {
        file.close();
      }
    }
    for (Map.Entry<String, double[]> sum : sums.entrySet()) {
      context.write(new Text(sum.getKey()), TallyJob.encode(sum.getValue()));
    }
  }
}
