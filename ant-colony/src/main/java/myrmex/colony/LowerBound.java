package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A makespan that no schedule beats, and the part of its proof that others can check. */
public final class LowerBound {
  /** What proves a bound. */
  public enum Source {
    /** The machines' prices: see {@link Prices}. */
    PRICES,
    /** One task's time on its fastest machine. */
    LONGEST_TASK,
    /** The {@link #taskPrices}. */
    TASK_PRICES,
    /** A complete search, which leaves no short certificate. */
    SEARCH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final double value;
  private final Source source;
  private final double certified;
  private final List<Long> taskPrices;

  LowerBound(double value, Source source, double certified, List<Long> taskPrices) {
    this.value = value;
    this.source = source;
    this.certified = certified;
    this.taskPrices = taskPrices;
  }

  static LowerBound of(Prices prices) {
    Source source = prices.boundIsOneTask() ? Source.LONGEST_TASK : Source.PRICES;
    return new LowerBound(prices.lowerBound(), source, prices.lowerBound(), List.of());
  }

  public double value() {
    return value;
  }

  public Source source() {
    return source;
  }

  /** The highest bound that has a certificate: {@link #value}, unless a search proves that. */
  public double certified() {
    return certified;
  }

  /**
   * A price for each task; empty where the machines' prices prove {@link #certified}. If each
   * machine takes the dearest set of tasks that it ends before that time, all machines together
   * still collect less than the sum of these prices. So some task is left over.
   */
  public List<Long> taskPrices() {
    return taskPrices;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeDouble(value);
    out.writeUTF(source.name());
    out.writeDouble(certified);
    Wire.write(out, taskPrices, out::writeLong);
  }

  private static Source sourceNamed(String name) throws UTFDataFormatException {
    return Stream.of(Source.values())
        .filter(source -> source.name().equals(name))
        .findAny()
        .orElseThrow(() -> new UTFDataFormatException(name + " is no source of a bound"));
  }

  static LowerBound readFrom(DataInput in) throws IOException {
    return new LowerBound(
        in.readDouble(),
        sourceNamed(in.readUTF()),
        in.readDouble(),
        List.copyOf(Wire.readList(in, in::readLong)));
  }
}
