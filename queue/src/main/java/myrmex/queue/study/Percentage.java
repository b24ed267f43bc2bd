package myrmex.queue.study;

import java.math.BigDecimal;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;

/** Reads an amount beside the logged one: +20%, -20% or 120%. */
public final class Percentage {
  private static final Pattern FORM = Pattern.compile("([+-]?)(\\d{1,6}(?:\\.\\d{1,6})?) ?%");
  private static final BigDecimal WHOLE = BigDecimal.valueOf(100);

  private Percentage() {}

  /** Empty if it is no percentage. One under 100% needs a sign, since 20% may mean 20% more. */
  public static OptionalDouble factorOf(String option, String typed) {
    Matcher form = FORM.matcher(typed.strip());
    if (!form.matches()) {
      return OptionalDouble.empty();
    }
    BigDecimal percent = new BigDecimal(form.group(1) + form.group(2));
    if (!form.group(1).isEmpty()) {
      percent = percent.add(WHOLE);
    } else if (percent.compareTo(WHOLE) < 0) {
      throw new BadInputException(
          "%1$s has %2$s%%, which is ambiguous; give +%2$s%% for that much more, or -%3$s%% for %2$s%% of what the log has."
              .formatted(option, form.group(2), WHOLE.subtract(percent).toPlainString()));
    }
    return OptionalDouble.of(percent.movePointLeft(2).doubleValue());
  }
}
