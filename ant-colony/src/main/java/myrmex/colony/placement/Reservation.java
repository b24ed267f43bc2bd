package myrmex.colony.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.core.BadInputException;

/**
 * The problem to search once some hosts are set aside. Every placement that solves it has spares.
 * Its hosts have numbers of their own, which {@link #restore} turns back.
 */
public final class Reservation {
  private final Site whole;
  private final int[] reserved;

  /** The number in the whole estate of each named host that remains. */
  private final int[] kept;

  private final Estate estate;
  private final Rules rules;

  /** A type is cut down to what {@code spares} of the reserved hosts can each take over. */
  Reservation(Site whole, int[] reserved, int spares) {
    this.whole = whole;
    this.reserved = reserved;
    Estate all = whole.estate();
    kept = IntStream.range(0, all.named().size()).filter(host -> !isReserved(host)).toArray();
    List<HostType> types = new ArrayList<>();
    List<double[]> room = new ArrayList<>();
    for (int type = 0; type < all.types().size(); type++) {
      int own = type;
      HostType uncut = all.types().get(type);
      int taken = (int) Arrays.stream(reserved).filter(host -> all.typeOf(host) == own).count();
      room.add(covered(type, spares));
      types.add(
          new HostType(
              uncut.name(),
              uncut.count() == HostType.UNLIMITED ? uncut.count() : uncut.count() - taken,
              Arrays.copyOf(room.get(type), uncut.capacity().length),
              uncut.cost()));
    }
    estate = new Estate(types, Arrays.stream(kept).mapToObj(all.named()::get).toList());
    List<Rules.Rule> cut = new ArrayList<>();
    int next = whole.demands().metrics().size();
    for (Rules.Rule rule : whole.rules().all()) {
      if (rule instanceof Rules.Pin pin) {
        cut.add(new Rules.Pin(pin.text(), pin.series(), reduce(pin.host())));
      } else if (rule instanceof Rules.Provisioning sizes) {
        int place = next++;
        double[] limits = room.stream().mapToDouble(own -> own[place]).toArray();
        cut.add(new Rules.Provisioning(sizes.text(), sizes.sizes(), limits));
      } else {
        cut.add(rule);
      }
    }
    rules = new Rules(cut);
  }

  private double[] covered(int type, int spares) {
    double[] own = whole.room(type);
    double[] covered = own.clone();
    Arrays.stream(reserved)
        .mapToObj(host -> whole.room(whole.estate().typeOf(host)))
        .sorted(Comparator.comparingDouble(spare -> -coverage(spare, own)))
        .limit(spares)
        .forEach(spare -> Arrays.setAll(covered, place -> Math.min(covered[place], spare[place])));
    return covered;
  }

  /** The share of a full host that a spare can take over, at most 1. */
  static double coverage(double[] spare, double[] host) {
    return IntStream.range(0, host.length)
        .mapToDouble(place -> spare[place] >= host[place] ? 1 : spare[place] / host[place])
        .min()
        .orElseThrow();
  }

  boolean isReserved(int host) {
    return Arrays.stream(reserved).anyMatch(other -> other == host);
  }

  private int reduce(int host) {
    return Math.max(Estate.NONE, Arrays.binarySearch(kept, host));
  }

  public Estate estate() {
    return estate;
  }

  public Rules rules() {
    return rules;
  }

  /** The same series, with the capacity of this estate. */
  public Demands demands() {
    return demands(whole.demands());
  }

  /** The same for other loads of those series. */
  public Demands demands(Demands all) {
    return Arrays.equals(estate.largest(), all.capacity())
        ? all
        : new Demands(all.series(), all.metrics(), estate.largest(), all.times(), all.values());
  }

  /** The series of a reserved host are new in it, and their moves are taken off the limit. */
  public Migration migration(Migration running) {
    int displaced = (int) Arrays.stream(running.home()).filter(this::isReserved).count();
    if (displaced > running.mostMoves()) {
      throw new BadInputException(
          "emptying hosts for --spare takes %d moves; raise --max-moves from %d."
              .formatted(displaced, running.mostMoves()));
    }
    return new Migration(
        Arrays.stream(running.home()).map(this::reduce).toArray(),
        running.mostMoves() - displaced,
        running.sizes());
  }

  /**
   * {@link Conflicts#explain} for a search on this estate, whose message says why it is smaller.
   */
  public BadInputException explain(BadInputException failure) {
    return refusal(Conflicts.explain(whole.demands(), estate, rules, failure));
  }

  BadInputException refusal(BadInputException cause) {
    return new BadInputException(
        "with %d of the hosts set aside for --spare, and no other fuller than they can take over, %s"
            .formatted(reserved.length, cause.getMessage()),
        cause);
  }

  /** A placement on this estate, in the numbers of the whole one. */
  public int[] restore(int[] hostOf) {
    int dropped = whole.estate().named().size() - kept.length;
    return Arrays.stream(hostOf)
        .map(host -> host < kept.length ? kept[host] : host + dropped)
        .toArray();
  }
}
