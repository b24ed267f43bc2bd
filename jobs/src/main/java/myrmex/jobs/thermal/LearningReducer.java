package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.StreamSupport;
import myrmex.learning.allocator.QLearning;
import myrmex.learning.allocator.Transition;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Learns from the latest episodes' transitions, and checks the new network. */
final class LearningReducer
    extends Reducer<NullWritable, DoubleWritable, NullWritable, NullWritable> {
  @Override
  protected void reduce(NullWritable nothing, Iterable<DoubleWritable> rewards, Context context)
      throws IOException {
    Configuration conf = context.getConfiguration();
    Lesson lesson = Lesson.PARCEL.receive(conf);
    List<Transition> replay = new ArrayList<>();
    for (int episode : lesson.curriculum().replayed(lesson.round())) {
      Lesson.TRANSITIONS.read(
          conf, lesson.transitionsOf(episode, conf), Transition.assembling(replay::add));
    }
    QLearning.Result result = lesson.curriculum().learn(lesson.network(), replay, lesson.round());
    // Sorted, since the order of a sum shows in its last digits.
    double exploring =
        StreamSupport.stream(rewards.spliterator(), false)
            .mapToDouble(DoubleWritable::get)
            .sorted()
            .average()
            .orElseThrow();
    Lesson.LEARNED.write(
        new Lesson.Learned(
            result.network(),
            replay.size(),
            result.loss(),
            exploring,
            lesson.curriculum().check(lesson.scenario(), result.network())),
        lesson.result(),
        context);
  }
}
