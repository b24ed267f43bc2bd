package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.engine.Paths;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.room.Episode;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs every policy on the arrivals of one seed. */
final class TrialMapper extends Mapper<IntWritable, NullWritable, NullWritable, NullWritable> {
  static final String DQN = "dqn";
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);
  static final Parcel<Trial> TRIAL = new Parcel<>(Trial.class);

  record Order(Scenario scenario, QNetwork network, long firstSeed, String results) {
    Path resultOf(int number) {
      return new Path(Paths.fromText(results), "trial-" + number);
    }
  }

  /** One episode of each policy, by name. */
  record Trial(long seed, Map<String, EpisodeResult> episodes) {
    EpisodeResult of(String policy) {
      return Objects.requireNonNull(episodes.get(policy));
    }
  }

  @Override
  protected void map(IntWritable number, NullWritable nothing, Context context) throws IOException {
    Order order = ORDER.receive(context.getConfiguration());
    long seed = order.firstSeed() + number.get();
    Map<String, EpisodeResult> episodes = new LinkedHashMap<>();
    episodes.put(DQN, Episode.run(order.scenario(), seed, order.network().policy()));
    for (Rule rule : Rule.values()) {
      episodes.put(
          rule.toString(), Episode.run(order.scenario(), seed, rule.start(order.scenario(), seed)));
    }
    TRIAL.write(new Trial(seed, episodes), order.resultOf(number.get()), context);
  }
}
