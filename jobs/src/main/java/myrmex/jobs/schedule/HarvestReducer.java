package myrmex.jobs.schedule;

import java.io.IOException;
import myrmex.colony.Harvest;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/**
 * Merges the islands' schedules and trails. The shuffle brings them in the order of their numbers.
 */
final class HarvestReducer
    extends Reducer<IntWritable, BytesWritable, NullWritable, BytesWritable> {
  private @Nullable Harvest merged;

  @Override
  protected void reduce(IntWritable island, Iterable<BytesWritable> harvests, Context context)
      throws IOException {
    for (BytesWritable bytes : harvests) {
      Harvest harvest = RoundFiles.decode(bytes);
      merged = merged == null ? harvest : merged.merge(harvest);
    }
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    if (merged != null) {
      context.write(NullWritable.get(), RoundFiles.encode(merged));
    }
  }
}
