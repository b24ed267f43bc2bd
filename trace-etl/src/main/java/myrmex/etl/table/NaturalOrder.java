package myrmex.etl.table;

import java.util.regex.Pattern;

/** Orders names with their numbers read as numbers, so that part-9 comes before part-10. */
public final class NaturalOrder {
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");
  private static final int PADDED_WIDTH = 20;

  private NaturalOrder() {}

  public static int compare(String a, String b) {
    int order = padded(a).compareTo(padded(b));
    return order != 0 ? order : a.compareTo(b);
  }

  /** A key that sorts in this order, for names that are compared many times. */
  public static String padded(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(n -> "0".repeat(Math.max(0, PADDED_WIDTH - n.group().length())) + n.group());
  }
}
