package myrmex.jobs.thermal;

import myrmex.core.FormatVersion;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.NumberTable;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.engine.Paths;
import myrmex.learning.allocator.Curriculum;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.allocator.Transition;
import myrmex.learning.room.Scenario;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * What the tasks of one round of training are told.
 *
 * @param round from 0
 * @param network as the round before left it
 * @param checkpoints the folder of all rounds' transitions and results
 */
record Lesson(
    Scenario scenario, Curriculum curriculum, int round, QNetwork network, String checkpoints) {
  static final Parcel<Lesson> PARCEL = new Parcel<>(Lesson.class);
  static final Parcel<Learned> LEARNED = new Parcel<>(Learned.class, FormatVersion.POLICY);
  static final NumberTable TRANSITIONS = new NumberTable("transitions", Transition.COLUMNS);

  /**
   * A finished round.
   *
   * @param transitions how many it replayed
   * @param exploringReward the mean of its episodes
   * @param reward of its network, in {@link Curriculum#check}
   */
  record Learned(
      QNetwork network, int transitions, double loss, double exploringReward, double reward) {}

  Path result() {
    return new Path(Paths.fromText(checkpoints), "round-" + round);
  }

  Path transitionsOf(int episode, Configuration conf) {
    return TRANSITIONS.fileIn(new Dataset(conf, Paths.fromText(checkpoints)), episode);
  }
}
