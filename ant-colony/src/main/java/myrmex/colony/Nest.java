package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.gpu.Ant;

/**
 * What a colony has learnt so far: its best schedules and its trails. It passes from round to
 * round.
 */
public final class Nest {
  /** How many schedules a nest keeps. */
  static final int ELITE = 8;

  /** Best first. */
  final List<Ant> elite;

  final float[] trail;

  /** How many generations lie behind this nest, along its longest line. */
  final int generations;

  Nest(List<Ant> elite, float[] trail, int generations) {
    this.elite = elite;
    this.trail = trail;
    this.generations = generations;
  }

  Ant best() {
    return elite.get(0);
  }

  /** The best of both lists, each makespan once. Of two that tie, the newcomer stays. */
  static List<Ant> select(List<Ant> elite, List<Ant> newcomers) {
    List<Ant> all = new ArrayList<>(newcomers);
    all.addAll(elite);
    all.sort(Comparator.comparingLong(Ant::makespan));
    List<Ant> best = new ArrayList<>();
    for (Ant ant : all) {
      if (best.size() < ELITE
          && (best.isEmpty() || ant.makespan() != best.get(best.size() - 1).makespan())) {
        best.add(ant);
      }
    }
    return best;
  }

  /** The best schedules of both nests, and the weighted mean of their trails. */
  Nest merge(Nest other, float otherWeight) {
    float[] mean = new float[trail.length];
    for (int pair = 0; pair < mean.length; pair++) {
      mean[pair] = trail[pair] + otherWeight * (other.trail[pair] - trail[pair]);
    }
    return new Nest(select(elite, other.elite), mean, Math.max(generations, other.generations));
  }

  /** Writes this for {@link #readFrom} of the same release. It is no format for storage. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(elite.size());
    for (Ant ant : elite) {
      out.writeLong(ant.makespan());
      Wire.write(out, ant.choice());
    }
    Wire.write(out, trail);
    out.writeInt(generations);
  }

  public static Nest readFrom(DataInput in) throws IOException {
    List<Ant> elite = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      elite.add(new Ant(0, in.readLong(), Wire.readInts(in)));
    }
    return new Nest(elite, Wire.readFloats(in), in.readInt());
  }
}
