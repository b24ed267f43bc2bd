package myrmex.jobs.forecast;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** The one map task of a training job, which gives each reducer its number. */
final class ReducerNumbers extends Mapper<IntWritable, NullWritable, IntWritable, NullWritable> {
  @Override
  protected void map(IntWritable unused, NullWritable nothing, Context context)
      throws IOException, InterruptedException {
    for (int model = 0; model < context.getNumReduceTasks(); model++) {
      context.write(new IntWritable(model), nothing);
    }
  }
}
