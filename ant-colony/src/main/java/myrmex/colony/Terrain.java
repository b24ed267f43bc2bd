package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import myrmex.gpu.makespan.Pairs;

/**
 * All that an island needs to know of a problem, fixed for the whole search: the candidate pairs,
 * with times scaled to integers and tasks in order of falling cost.
 */
public final class Terrain {
  /** The price of the dearest machine. A cost is such a price times a scaled time. */
  static final int HIGHEST_PRICE = 1 << 20;

  final Pairs pairs;
  final float[] reducedCost;

  /** How often each pair is tried before trails say otherwise. */
  final float[] likelihood;

  final int[] price;

  final Aim aim;

  /** The reduced cost at which moving tasks about starts to be possible. */
  final double typicalCost;

  final Neighbours neighbours;

  final Method method;

  private final Set<Mechanism> mechanisms;

  Terrain(
      Pairs pairs,
      float[] reducedCost,
      float[] likelihood,
      int[] price,
      Aim aim,
      double typicalCost,
      Neighbours neighbours,
      Set<Mechanism> mechanisms,
      Method method) {
    this.method = method;
    this.pairs = pairs;
    this.reducedCost = reducedCost;
    this.likelihood = likelihood;
    this.price = price;
    this.aim = aim;
    this.typicalCost = typicalCost;
    this.neighbours = neighbours;
    this.mechanisms = mechanisms;
  }

  boolean learns() {
    return method != Method.ANNEALING_ALONE;
  }

  boolean uses(Mechanism mechanism) {
    return mechanisms.contains(mechanism);
  }

  /** How many candidate pairs there are. An island's memory is in proportion to this. */
  public int size() {
    return pairs.count();
  }

  /** Writes this for {@link #readFrom} of the same release. It is no format for storage. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(pairs.machines());
    Wire.write(out, pairs.first());
    Wire.write(out, pairs.machine());
    Wire.write(out, pairs.time());
    Wire.write(out, reducedCost);
    Wire.write(out, likelihood);
    Wire.write(out, price);
    aim.writeTo(out);
    out.writeDouble(typicalCost);
    neighbours.writeTo(out);
    for (Mechanism mechanism : Mechanism.values()) {
      out.writeBoolean(uses(mechanism));
    }
    out.writeUTF(method.name());
  }

  public static Terrain readFrom(DataInput in) throws IOException {
    return new Terrain(
        new Pairs(in.readInt(), Wire.readInts(in), Wire.readInts(in), Wire.readInts(in)),
        Wire.readFloats(in),
        Wire.readFloats(in),
        Wire.readInts(in),
        Aim.readFrom(in),
        in.readDouble(),
        Neighbours.readFrom(in),
        readMechanisms(in),
        Method.valueOf(in.readUTF()));
  }

  private static Set<Mechanism> readMechanisms(DataInput in) throws IOException {
    Set<Mechanism> mechanisms = EnumSet.noneOf(Mechanism.class);
    for (Mechanism mechanism : Mechanism.values()) {
      if (in.readBoolean()) {
        mechanisms.add(mechanism);
      }
    }
    return mechanisms;
  }
}
