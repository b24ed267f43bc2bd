package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.gpu.ant.Ant;

/**
 * What a colony has learnt so far: its best schedules, its trails and the tasks' prices. It passes
 * from round to round.
 */
public final class Nest {
  /** How many schedules a nest keeps. */
  static final int ELITE = 8;

  /** Best first. */
  final List<Ant> elite;

  final float[] trail;

  /** Where the next auction starts; empty where ants anneal. */
  final int[] taskPrices;

  final Mood mood;

  Nest(List<Ant> elite, float[] trail, int[] taskPrices, Mood mood) {
    this.elite = elite;
    this.trail = trail;
    this.taskPrices = taskPrices;
    this.mood = mood;
  }

  Ant best() {
    return elite.get(0);
  }

  /** The best of both lists, each score once. Of two that tie, the newcomer stays. */
  static List<Ant> select(List<Ant> elite, List<Ant> newcomers) {
    List<Ant> all = new ArrayList<>(newcomers);
    all.addAll(elite);
    all.sort(Comparator.comparingLong(Ant::score));
    List<Ant> best = new ArrayList<>();
    for (Ant ant : all) {
      if (best.size() < ELITE
          && (best.isEmpty() || ant.score() != best.get(best.size() - 1).score())) {
        best.add(ant);
      }
    }
    return best;
  }

  /**
   * The best schedules of both nests, the weighted mean of their trails, and the prices and the
   * mood of the better.
   */
  Nest merge(Nest other, float otherWeight) {
    float[] mean = new float[trail.length];
    for (int pair = 0; pair < mean.length; pair++) {
      mean[pair] = trail[pair] + otherWeight * (other.trail[pair] - trail[pair]);
    }
    Nest better = other.best().score() < best().score() ? other : this;
    return new Nest(select(elite, other.elite), mean, better.taskPrices, better.mood);
  }

  /** Writes this for {@link #readFrom} of the same release. It is no format for storage. */
  public void writeTo(DataOutput out) throws IOException {
    Wire.write(
        out,
        elite,
        ant -> {
          out.writeLong(ant.score());
          Wire.write(out, ant.choice());
        });
    Wire.write(out, trail);
    Wire.write(out, taskPrices);
    mood.writeTo(out);
  }

  public static Nest readFrom(DataInput in) throws IOException {
    List<Ant> elite = Wire.readList(in, () -> new Ant(0, in.readLong(), Wire.readInts(in)));
    return new Nest(elite, Wire.readFloats(in), Wire.readInts(in), Mood.readFrom(in));
  }
}
