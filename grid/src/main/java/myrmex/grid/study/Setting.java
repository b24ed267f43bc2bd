package myrmex.grid.study;

import java.util.List;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;
import myrmex.core.TypedNumber;

/**
 * A key of a scenario file.
 *
 * @param mostValues above 1 for a list, whose values a study goes through
 */
public record Setting(String name, double least, double most, boolean whole, int mostValues) {
  private static final int LONGEST_LIST = 12;

  public static Setting number(String name, double least, double most) {
    return new Setting(name, least, most, false, 1);
  }

  public static Setting count(String name, int least, int most) {
    return new Setting(name, least, most, true, 1);
  }

  /** The same key, with several values. */
  public Setting list() {
    return new Setting(name, least, most, whole, LONGEST_LIST);
  }

  List<Double> valuesIn(TextTable.Row row) {
    String text = row.text("value").orElseThrow(() -> row.fault(name + " has no value."));
    List<Double> values =
        Pattern.compile("[,;]?\\h+|;")
            .splitAsStream(text)
            .map(word -> valueOf(word, row))
            .distinct()
            .toList();
    if (values.isEmpty() || values.size() > mostValues) {
      throw row.fault(
          "%s is %s; it takes %s."
              .formatted(
                  name,
                  BadInputException.quote(text),
                  mostValues == 1 ? "one number" : "up to " + mostValues + " numbers"));
    }
    return values;
  }

  private double valueOf(String word, TextTable.Row row) {
    double value = row.number(name, word);
    if (value < least
        || value > most
        || (whole && (value != Math.rint(value) || TypedNumber.mayGroupThousands(word, '.')))) {
      throw row.fault(
          "%s is %s; it must be %sfrom %s to %s%s."
              .formatted(
                  name,
                  BadInputException.quote(word),
                  whole ? "a whole number " : "",
                  TypedNumber.format(least),
                  TypedNumber.format(most),
                  mostValues > 1 ? ", with spaces between values" : ""));
    }
    return value;
  }
}
