package myrmex.etl.format.series;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cell such as {@code 1.2 kW}, split into its number and its unit.
 *
 * @param unit as it is written; empty if there is none, or if the cell is no number
 */
record Quantity(String number, String unit) {
  /** Grafana's mark of a thousand, and also kelvins. */
  static final String K = "K";

  /** The unit without its prefix, and how many of those it is. */
  record Scale(String base, BigDecimal factor) {
    double apply(double number) {
      // In decimal, 1.1 kW is exactly 1100 W.
      return factor.compareTo(BigDecimal.ONE) == 0
          ? number
          : BigDecimal.valueOf(number).multiply(factor).doubleValue();
    }
  }

  private static final Pattern CELL =
      Pattern.compile(
          "([-+]?[0-9.,]++(?:[ '\u2019\u202f][0-9]{3}[0-9.,]*+){0,6}(?:[eE][-+]?[0-9]++)?)"
              + "([ \u202f]?)([\\p{L}%°\ufffd][\\p{L}%°/ \ufffd]{0,30})");

  /** Such as {@code K req/s}. */
  private static final Pattern COUNTED = Pattern.compile("([KM]) (.+)");

  /** Letters that may be a prefix of 1000 or of 1024, with no unit after them. */
  private static final Pattern BARE_PREFIX = Pattern.compile("[kKMGT]");

  private static final Pattern LARGE = Pattern.compile("[kKMGT][a-zA-Z]{0,2}");

  private static final Map<String, Scale> SCALES = scales();

  private static Map<String, Scale> scales() {
    Map<String, Scale> scales = new HashMap<>();
    Map<String, Integer> large = Map.of("", 0, "k", 1, "K", 1, "M", 2, "G", 3, "T", 4, "P", 5);
    Map<String, Integer> small = Map.of("", 0, "m", -1, "\u00b5", -2, "\u03bc", -2, "n", -3);
    for (String base : List.of("W", "Wh", "VA", "J", "V", "A", "Hz", "B", "B/s", "b", "b/s")) {
      large.forEach((prefix, power) -> scales.put(prefix + base, thousands(base, power)));
    }
    for (String base : List.of("W", "Wh", "J", "V", "A", "s")) {
      small.forEach((prefix, power) -> scales.put(prefix + base, thousands(base, power)));
    }
    large.forEach(
        (prefix, power) -> {
          scales.put(prefix + "bps", thousands("b/s", power));
          scales.put(prefix + "Bps", thousands("B/s", power));
          for (String base : power == 0 ? List.<String>of() : List.of("B", "B/s", "b", "b/s")) {
            scales.put(
                prefix + "i" + base, new Scale(base, BigDecimal.valueOf(1L << (10 * power))));
          }
        });
    Map.of("min", 60, "hour", 3600, "day", 86_400, "week", 604_800)
        .forEach(
            (name, seconds) -> {
              scales.put(name, new Scale("s", BigDecimal.valueOf(seconds)));
              scales.put(name + "s", new Scale("s", BigDecimal.valueOf(seconds)));
            });
    Map.of(K, 1, "Mil", 2, "Bil", 3, "Tri", 4)
        .forEach((name, power) -> scales.put(name, thousands("", power)));
    return Map.copyOf(scales);
  }

  private static Scale thousands(String base, int power) {
    return new Scale(base, BigDecimal.ONE.scaleByPowerOfTen(3 * power));
  }

  static Quantity of(String cell) {
    if (cell.isEmpty() || Character.isDigit(cell.charAt(cell.length() - 1))) {
      return new Quantity(cell, "");
    }
    Matcher parts = CELL.matcher(cell);
    if (!parts.matches()) {
      return new Quantity(cell, "");
    }
    String unit = parts.group(3);
    if (!parts.group(2).isEmpty()) {
      return new Quantity(parts.group(1), unit);
    }
    if (unit.equals(K)) {
      return new Quantity(parts.group(1), "k"); // Not Grafana's, which follows a space.
    }
    // Other letters right after a number make a word, such as 3rd.
    boolean isUnit =
        SCALES.containsKey(unit)
            || !Character.isLetter(unit.charAt(0))
            || LARGE.matcher(unit).matches()
            || COUNTED.matcher(unit).matches();
    return isUnit ? new Quantity(parts.group(1), unit) : new Quantity(cell, "");
  }

  /** With the unit that another column gives, unless it has its own. */
  Quantity orIn(String other) {
    return unit.isEmpty() && !other.isEmpty() ? new Quantity(number, other) : this;
  }

  boolean isNumber() {
    return CellNumbers.looksLikeOne(number);
  }

  /** Whether its unit starts like a prefix of a thousand or more. */
  boolean isLarge() {
    return LARGE.matcher(unit).matches();
  }

  boolean hasBarePrefix() {
    return BARE_PREFIX.matcher(unit).matches();
  }

  /** A unit that is not known is its own base. */
  Scale scale() {
    Scale known = SCALES.get(unit);
    if (known != null) {
      return known;
    }
    Matcher counted = COUNTED.matcher(unit);
    return counted.matches()
        ? thousands(counted.group(2), counted.group(1).equals(K) ? 1 : 2)
        : thousands(unit, 0);
  }

  @Override
  public String toString() {
    return unit.isEmpty() ? number : number + " " + unit;
  }
}
