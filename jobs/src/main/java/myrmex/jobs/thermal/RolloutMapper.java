package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.jobs.engine.WholeFile;
import myrmex.learning.allocator.Rollout;
import myrmex.learning.allocator.Transition;
import myrmex.learning.room.Figure;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Rolls out one episode, writes its transitions, and passes on its reward. */
final class RolloutMapper extends Mapper<IntWritable, NullWritable, NullWritable, DoubleWritable> {
  @Override
  protected void map(IntWritable number, NullWritable nothing, Context context)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    Lesson lesson = Lesson.PARCEL.receive(conf);
    int episode = lesson.round() * lesson.curriculum().episodes() + number.get();
    Rollout rollout = lesson.curriculum().rollOut(lesson.scenario(), lesson.network(), episode);
    List<Transition> transitions = rollout.transitions();
    List<double[]> rows =
        IntStream.range(0, transitions.size())
            .boxed()
            .flatMap(i -> transitions.get(i).rows(i).stream())
            .toList();
    WholeFile.write(
        lesson.transitionsOf(episode, conf),
        context,
        draft -> Lesson.TRANSITIONS.write(conf, draft, rows));
    context.write(nothing, new DoubleWritable(rollout.result().get(Figure.REWARD)));
  }
}
