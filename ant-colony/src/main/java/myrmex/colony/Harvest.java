package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one island, or several together, brought back from a round. */
public final class Harvest {
  /** One island's work. The times are the wall clock's, since islands may be on several hosts. */
  record Shift(String device, long steps, long startMillis, long endMillis, List<Find> finds) {}

  /** A score that an island reached, and when. */
  record Find(long millis, long score) {}

  private final Nest nest;
  private final List<Shift> shifts;

  Harvest(Nest nest, List<Shift> shifts) {
    this.nest = nest;
    this.shifts = shifts;
  }

  /**
   * Pools the best schedules and averages the trails. Merge islands in the order of their numbers.
   */
  public Harvest merge(Harvest other) {
    List<Shift> all = Stream.concat(shifts.stream(), other.shifts.stream()).toList();
    return new Harvest(nest.merge(other.nest, (float) other.shifts.size() / all.size()), all);
  }

  Nest nest() {
    return nest;
  }

  long steps() {
    return shifts.stream().mapToLong(Shift::steps).sum();
  }

  /** Each kind of device that an island ran on. */
  String devices() {
    return shifts.stream().map(Shift::device).distinct().collect(Collectors.joining(" and "));
  }

  /** In the order of time. */
  List<Find> finds() {
    return shifts.stream()
        .flatMap(shift -> shift.finds().stream())
        .sorted(Comparator.comparingLong(Find::millis))
        .toList();
  }

  /** For how long, up to this moment, at least one island was searching. */
  long busyMillisUntil(long moment) {
    long busy = 0;
    long covered = Long.MIN_VALUE;
    for (Shift shift :
        shifts.stream().sorted(Comparator.comparingLong(Shift::startMillis)).toList()) {
      busy +=
          Math.max(0, Math.min(moment, shift.endMillis()) - Math.max(covered, shift.startMillis()));
      covered = Math.max(covered, shift.endMillis());
    }
    return busy;
  }

  /** Writes this for {@link #readFrom} of the same release. It is no format for storage. */
  public void writeTo(DataOutput out) throws IOException {
    nest.writeTo(out);
    Wire.write(
        out,
        shifts,
        shift -> {
          out.writeUTF(shift.device());
          out.writeLong(shift.steps());
          out.writeLong(shift.startMillis());
          out.writeLong(shift.endMillis());
          Wire.write(
              out,
              shift.finds(),
              find -> {
                out.writeLong(find.millis());
                out.writeLong(find.score());
              });
        });
  }

  public static Harvest readFrom(DataInput in) throws IOException {
    Nest nest = Nest.readFrom(in);
    List<Shift> shifts =
        Wire.readList(
            in,
            () ->
                new Shift(
                    in.readUTF(),
                    in.readLong(),
                    in.readLong(),
                    in.readLong(),
                    Wire.readList(in, () -> new Find(in.readLong(), in.readLong()))));
    return new Harvest(nest, shifts);
  }
}
