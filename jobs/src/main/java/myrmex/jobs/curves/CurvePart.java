package myrmex.jobs.curves;

import java.io.IOException;
import myrmex.core.Curve;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MapContext;
import org.jspecify.annotations.Nullable;

/** One map task's share of the curves. */
public final class CurvePart {
  private final MapContext<NullWritable, Curve, ?, ?> context;
  private boolean ended;

  CurvePart(MapContext<NullWritable, Curve, ?, ?> context) {
    this.context = context;
  }

  /** Null after the last. */
  public @Nullable Curve next() throws IOException, InterruptedException {
    ended = ended || !context.nextKeyValue();
    return ended ? null : context.getCurrentValue();
  }

  /** The task's number, from 0. */
  public int index() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  public Configuration conf() {
    return context.getConfiguration();
  }
}
