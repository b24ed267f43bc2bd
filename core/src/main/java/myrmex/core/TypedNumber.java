package myrmex.core;

import java.util.regex.Pattern;

/** Numbers as people type them and spreadsheets save them. */
public final class TypedNumber {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++([.,]\\d*+)?|[.,]\\d++)([eE][+-]?\\d++)?");
  private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private TypedNumber() {}

  /**
   * A finite number, with a decimal point or a decimal comma. Unlike {@link Double#parseDouble},
   * this refuses {@code NaN}, {@code 0x10} and {@code 5d}.
   *
   * @throws NumberFormatException whose message continues the sentence "the value is TEXT, ..."
   */
  public static double parse(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      throw new NumberFormatException("which is not a number; write one like 1250 or 0.25.");
    }
    if (text.indexOf(',') >= 0 && THOUSANDS_OR_DECIMALS.matcher(text).matches()) {
      throw new NumberFormatException(
          "whose comma may mark thousands or decimals; write %s or %s."
              .formatted(text.replace(",", ""), text.replace(',', '.')));
    }
    double value = Double.parseDouble(text.replace(',', '.'));
    if (Double.isInfinite(value)) {
      throw new NumberFormatException("which is too large for a number; use a larger unit.");
    }
    return value + 0.0; // Turns -0 into 0.
  }
}
