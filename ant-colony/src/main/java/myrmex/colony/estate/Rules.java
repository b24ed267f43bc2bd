package myrmex.colony.estate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a placement must keep to, besides the hosts' capacities. Series are given by number. */
public record Rules(List<Rule> all) implements Serializable {
  public static final Rules NONE = new Rules(List.of());

  /** A sum that is over its limit by this share is so only by rounding. */
  public static final double ROUNDING = 1e-9;

  /** One rule. */
  public sealed interface Rule extends Serializable {
    /** The rule in words, for a message: "at most 1 of group 'db' on a host". */
    String text();

    /** The hosts on which a placement breaks it. A series without a host is passed over. */
    IntStream brokenOn(int[] hostOf, Estate estate);
  }

  /** At most so many of the members on one host. A limit of 1 keeps them apart. */
  public record Limit(String text, int[] members, int most) implements Rule {
    @Override
    public IntStream brokenOn(int[] hostOf, Estate estate) {
      return over(Arrays.stream(members), hostOf, one -> 1, host -> most);
    }
  }

  /** The members share a host. */
  public record Together(String text, int[] members) implements Rule {
    @Override
    public IntStream brokenOn(int[] hostOf, Estate estate) {
      int[] hosts =
          Arrays.stream(members)
              .map(one -> hostOf[one])
              .filter(host -> host != Estate.NONE)
              .distinct()
              .sorted()
              .toArray();
      return hosts.length > 1 ? Arrays.stream(hosts) : IntStream.empty();
    }
  }

  /** A series is on one of the estate's named hosts. */
  public record Pin(String text, int series, int host) implements Rule {
    @Override
    public IntStream brokenOn(int[] hostOf, Estate estate) {
      return IntStream.of(hostOf[series]).filter(on -> on != Estate.NONE && on != host);
    }
  }

  /**
   * The provisioned sizes on a host add up to at most its type's limit.
   *
   * @param sizes of each series
   * @param limits of each type: its capacity times the overcommit ratio
   */
  public record Provisioning(String text, double[] sizes, double[] limits) implements Rule {
    @Override
    public IntStream brokenOn(int[] hostOf, Estate estate) {
      return over(
          IntStream.range(0, sizes.length),
          hostOf,
          one -> sizes[one],
          host -> limits[estate.typeOf(host)] * (1 + ROUNDING));
    }
  }

  private static IntStream over(
      IntStream series, int[] hostOf, IntToDoubleFunction amount, IntToDoubleFunction limit) {
    Map<Integer, Double> sums = new HashMap<>();
    series
        .filter(one -> hostOf[one] != Estate.NONE)
        .forEach(one -> sums.merge(hostOf[one], amount.applyAsDouble(one), Double::sum));
    return sums.entrySet().stream()
        .filter(sum -> sum.getValue() > limit.applyAsDouble(sum.getKey()))
        .mapToInt(Map.Entry::getKey)
        .sorted();
  }

  /** The rules of one kind. */
  public <R extends Rule> List<R> of(Class<R> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The rules that a placement breaks. It shares no arithmetic with a search. */
  public Stream<Rule> brokenBy(int[] hostOf, Estate estate) {
    return all.stream().filter(rule -> rule.brokenOn(hostOf, estate).findAny().isPresent());
  }
}
