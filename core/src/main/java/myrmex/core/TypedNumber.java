package myrmex.core;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Numbers as people type them and spreadsheets save them. */
public final class TypedNumber {
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final String NOT_A_NUMBER = "which is not a number; write one like 1250 or 0.25.";

  private TypedNumber() {}

  /**
   * A finite number, with a decimal point or a decimal comma. Unlike {@link Double#parseDouble},
   * this refuses {@code NaN}, {@code 0x10} and {@code 5d}.
   *
   * @throws NumberFormatException whose message continues the sentence "the value is TEXT, ..."
   */
  public static double parse(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < '0' || c > '9') && "+-.,eE".indexOf(c) < 0) {
        throw new NumberFormatException(NOT_A_NUMBER);
      }
    }
    if (mayGroupThousands(text, ',')) {
      throw new NumberFormatException(
          "whose comma may mark thousands or decimals; write %s or %s."
              .formatted(text.replace(",", ""), text.replace(',', '.')));
    }
    double value;
    try {
      value = JavaDoubleParser.parseDouble(text.replace(',', '.'));
    } catch (NumberFormatException e) {
      throw new NumberFormatException(NOT_A_NUMBER);
    }
    if (Double.isInfinite(value)) {
      throw new NumberFormatException("which is too large for a number; use a larger unit.");
    }
    return value + 0.0; // Turns -0 into 0.
  }

  /** Text that reads back as this finite number, without an exponent. */
  public static String format(double value) {
    if (value != 0 && value == (int) value) {
      return Integer.toString((int) value); // Several times faster.
    }
    String text = Double.toString(value);
    if (text.indexOf('E') >= 0) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }

  /** Whether this mark, followed by exactly three digits, could separate thousands. */
  public static boolean mayGroupThousands(String text, char mark) {
    return text.length() > 4
        && text.charAt(text.length() - 4) == mark
        && THOUSANDS.matcher(text).matches();
  }
}
