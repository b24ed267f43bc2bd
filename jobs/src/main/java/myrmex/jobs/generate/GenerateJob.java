package myrmex.jobs.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.synthetic.SyntheticTrace;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.NumberedTasks;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Map tasks make the blocks of a trace, and the shuffle sorts their lines into files. */
final class GenerateJob {
  private static final String MAPPERS = "myrmex.generate.mappers";
  private static final long ROWS_PER_MAPPER = 400_000;
  private static final long ROWS_PER_REDUCER = 500_000;
  private static final long MOST_ROWS_IN_MEMORY = 500_000;

  private GenerateJob() {}

  /** Sets a job up to write the trace below {@code out}, and row counts beside them. */
  static void configure(Job job, TraceSpec spec, Path out) {
    Configuration conf = job.getConfiguration();
    SyntheticTrace trace = spec.trace();
    int wanted =
        Math.max(conf.getInt(MRJobConfig.NUM_MAPS, 1), (int) (spec.rows() / ROWS_PER_MAPPER));
    int mappers = Math.max(1, Math.min(trace.blocks(), wanted));
    TaskSetting.put(job, spec);
    if (spec.rows() > MOST_ROWS_IN_MEMORY) {
      conf.setLong(Engine.MEMORY_SHUFFLE_BYTES, 0); // The job has no input whose size would tell.
    }
    conf.setInt(MAPPERS, mappers);
    NumberedTasks.configure(job, mappers);
    job.setMapperClass(BlockMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(Text.class);
    job.setPartitionerClass(LineKey.ByFile.class);
    job.setReducerClass(FileReducer.class);
    // At most one for each file of the table that has most: its files are neighbours in the list.
    int files =
        Collections.max(
            trace.files().stream()
                .collect(Collectors.toMap(SyntheticTrace.File::table, file -> 1, Integer::sum))
                .values());
    job.setNumReduceTasks((int) Math.min(files, 1 + spec.rows() / ROWS_PER_REDUCER));
    job.setOutputFormatClass(TextOutputFormat.class);
    FileOutputFormat.setCompressOutput(job, false);
    conf.set(TextOutputFormat.SEPARATOR, " ");
    FileOutputFormat.setOutputPath(job, out);
  }

  /** Whether this is a reducer's own output, and so no part of the trace. */
  static boolean isCounts(FileStatus entry) {
    return entry.getPath().getName().startsWith("part-r-");
  }

  /** The rows of each table, as the reducers counted them. */
  static Map<String, Long> rowCounts(FileSystem fs, Path out) throws IOException {
    Map<String, Long> rows = new TreeMap<>();
    for (FileStatus entry : fs.listStatus(out)) {
      if (isCounts(entry)) {
        try (InputStream in = fs.open(entry.getPath())) {
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .map(line -> line.split(" ", 2))
              .forEach(count -> rows.merge(count[0], Long.parseLong(count[1]), Long::sum));
        }
      }
    }
    return rows;
  }

  /** Task i of n makes the blocks i, i + n, i + 2n and so on. */
  static final class BlockMapper extends Mapper<IntWritable, NullWritable, BytesWritable, Text> {
    private final Text text = new Text();
    private int linesOfBlock;

    @Override
    protected void map(IntWritable task, NullWritable none, Context out)
        throws IOException, InterruptedException {
      SyntheticTrace trace = TaskSetting.get(out.getConfiguration(), TraceSpec.class).trace();
      int mappers = out.getConfiguration().getInt(MAPPERS, 1);
      for (int block = task.get(); block < trace.blocks(); block += mappers) {
        write(trace, block, out);
      }
    }

    private void write(SyntheticTrace trace, int block, Context out)
        throws IOException, InterruptedException {
      linesOfBlock = 0;
      trace.write(
          block,
          (file, time, line) -> {
            text.set(line.getBytes(UTF_8));
            out.write(LineKey.of(file, time, block, linesOfBlock++), text);
          });
    }
  }
}
