package myrmex.core;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Points in time as people type them and spreadsheets save them. Without an offset, it is UTC. */
public final class TypedTime {
  /** What a time's own spelling may leave open. */
  public enum Style {
    /** Numbers are epoch seconds, and a date such as 3/4/2020 is refused. */
    AUTO,
    DAY_FIRST,
    MONTH_FIRST,
    /** Dates such as 20/04/24 and 20200424. */
    YEAR_FIRST,
    EPOCH_MS,
    EPOCH_US,
    EPOCH_S,
    /** Days since 30 December 1899, as a spreadsheet saves a date that has lost its format. */
    SPREADSHEET;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private static final long SECOND = 1_000_000;

  /** In the year 5138. Epoch milliseconds have been above it since 1973. */
  private static final BigDecimal LATEST = BigDecimal.valueOf(100_000_000_000L * SECOND);

  private static final BigDecimal DAY_SECONDS = BigDecimal.valueOf(86_400);
  private static final BigDecimal SPREADSHEET_DAY_OF_1970 = BigDecimal.valueOf(25_569);

  /** The years 1982 to 2064. */
  private static final Pattern SPREADSHEET_DAY = Pattern.compile("[3-5][0-9]{4}([.,][0-9]{1,20})?");

  private static final String NOT_A_TIME =
      "which is not a time; write epoch seconds, or a date like 2020-04-24T17:55:00Z.";

  private static final Pattern EPOCH =
      Pattern.compile("[0-9]{1,20}(\\.[0-9]{0,20}|,[0-9]{1,2})?(?<exponent>[eE]\\+?[0-9]{1,2})?");
  private static final Pattern DATE_AND_TIME =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + "(?<a>[0-9]{1,4}|[a-z]{3,9})(?<mark>[-/. ]) ?(?<b>[0-9]{1,2}|[a-z]{3,9})(?:[-/. ]|, |\\. )(?<c>[0-9]{1,4})"
              + "(?:(?:T|,? +)(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})"
              + "(?::(?<second>[0-9]{2})(?:[.,](?<fraction>[0-9]{1,9}))?)?"
              + "(?:[ \\u202f]?(?<half>[ap])m)?"
              + " ?(?<utc>Z|UTC|GMT)?(?<offset>[-+][0-9]{2}(?::?[0-9]{2})?)?)?");
  private static final Pattern COMPACT =
      Pattern.compile("^([0-9]{4})([0-9]{2})([0-9]{2})T([0-9]{2})([0-9]{2})([0-9]{2})");

  private static final Pattern DIGITS_OF_A_DATE =
      Pattern.compile(
          "((?:19|20)[0-9]{2})(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])([01][0-9]|2[0-3])?([0-5][0-9])?([0-5][0-9])?");

  private TypedTime() {}

  /**
   * Microseconds since 1970.
   *
   * @throws DateTimeException whose message continues the sentence "the value is TEXT, ..."
   */
  public static long micros(String text, Style style) {
    return switch (style) {
      case YEAR_FIRST -> dateAndTime(withSeparators(text), style);
      case SPREADSHEET ->
          SPREADSHEET_DAY.matcher(text).matches() ? spreadsheetDay(text) : dateAndTime(text, style);
      default -> {
        Matcher number = EPOCH.matcher(text);
        yield number.matches()
            ? epoch(decimal(text), number.group("exponent") != null, style)
            : dateAndTime(text, style);
      }
    };
  }

  /** Whether a valid time is a clock's reading without an offset, and so depends on its zone. */
  public static boolean isLocal(String text, Style style) {
    Matcher parts = partsOf(text);
    return parts.matches()
        ? parts.group("utc") == null && parts.group("offset") == null
        : style == Style.YEAR_FIRST || style == Style.SPREADSHEET;
  }

  /** Whether the text is a date without a time of day. */
  public static boolean isWholeDay(String text) {
    Matcher parts = partsOf(text);
    return parts.matches() && parts.group("hour") == null;
  }

  private static Matcher partsOf(String text) {
    return DATE_AND_TIME.matcher(COMPACT.matcher(text).replaceFirst("$1-$2-$3T$4:$5:$6"));
  }

  private static BigDecimal decimal(String text) {
    return new BigDecimal(text.replace(',', '.'));
  }

  private static long spreadsheetDay(String text) {
    BigDecimal days = decimal(text).subtract(SPREADSHEET_DAY_OF_1970);
    return days.multiply(DAY_SECONDS).setScale(0, RoundingMode.HALF_UP).longValue() * SECOND;
  }

  /** Spells out a date such as 20200424, and leaves any other text as it is. */
  private static String withSeparators(String text) {
    Matcher digits = DIGITS_OF_A_DATE.matcher(text);
    if (!digits.matches()) {
      return text;
    }
    return "%s-%s-%s %s:%s:%s"
        .formatted(
            IntStream.rangeClosed(1, 6)
                .mapToObj(i -> Objects.toString(digits.group(i), "00"))
                .toArray());
  }

  private static long dateAndTime(String text, Style style) {
    Matcher parts = partsOf(text);
    if (!parts.matches()) {
      throw new DateTimeException(NOT_A_TIME);
    }
    if (style != Style.DAY_FIRST
        && style != Style.MONTH_FIRST
        && style != Style.YEAR_FIRST
        && isOpen(parts)) {
      throw new DateTimeException(
          "whose day may come first or second; give --time-format day-first or month-first.");
    }
    try {
      String offset = parts.group("offset");
      long seconds =
          date(parts, style)
              .atTime(time(parts))
              .toEpochSecond(ZoneOffset.of(offset == null ? "Z" : offset));
      String fraction = Objects.toString(parts.group("fraction"), "") + "000000";
      return seconds * SECOND + Long.parseLong(fraction.substring(0, 6));
    } catch (DateTimeException | NumberFormatException e) {
      throw new DateTimeException(NOT_A_TIME, e);
    }
  }

  private static long epoch(BigDecimal number, boolean hasExponent, Style style) {
    if (hasExponent && number.scale() < 0) {
      throw new DateTimeException(
          "which a spreadsheet has rounded; save times with all their digits.");
    }
    BigDecimal micros =
        number.movePointRight(style == Style.EPOCH_US ? 0 : style == Style.EPOCH_MS ? 3 : 6);
    if (micros.compareTo(LATEST) > 0) {
      throw new DateTimeException(
          "which is thousands of years away; if it is not in seconds, give --time-format epoch-ms or epoch-us.");
    }
    return micros.longValue();
  }

  /**
   * Whether these times could all be a spreadsheet's day numbers, a day or less apart, as well as
   * seconds.
   */
  public static boolean maybeSpreadsheetDays(List<String> texts) {
    if (!texts.stream().allMatch(text -> SPREADSHEET_DAY.matcher(text).matches())) {
      return false;
    }
    double[] days =
        texts.stream()
            .mapToDouble(text -> Double.parseDouble(text.replace(',', '.')))
            .distinct()
            .sorted()
            .toArray();
    return IntStream.range(1, days.length).anyMatch(i -> days[i] - days[i - 1] <= 1);
  }

  /** Whether these times could all be dates such as 20200424, as well as seconds. */
  public static boolean maybeDigitsOfDates(List<String> texts) {
    return !texts.isEmpty()
        && texts.stream().allMatch(text -> DIGITS_OF_A_DATE.matcher(text).matches());
  }

  /** Whether the text is a date, such as 3/4/2020, that does not say where its day is. */
  public static boolean needsOrder(String text) {
    Matcher parts = DATE_AND_TIME.matcher(text);
    return parts.matches() && isOpen(parts);
  }

  /** The order that a date such as 24/4/2020 proves, or else {@link Style#AUTO}. */
  public static Style orderShownBy(String text) {
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (!parts.matches()
        || !isOpen(parts)
        || (number(parts, "a") > 12) == (number(parts, "b") > 12)) {
      return Style.AUTO;
    }
    if (number(parts, "b") > 12) {
      return Style.MONTH_FIRST;
    }
    // 20/04/24 may begin with its day or with its year.
    return number(parts, "c") > 31 ? Style.DAY_FIRST : Style.AUTO;
  }

  /** A date with dots has its day first wherever it is written. */
  private static boolean isOpen(Matcher parts) {
    return parts.group("a").length() <= 2
        && isNumber(parts.group("b"))
        && !parts.group("mark").equals(".");
  }

  private static LocalDate date(Matcher parts, Style style) {
    String a = parts.group("a");
    String b = parts.group("b");
    if (isNumber(a) && a.length() == 4) {
      return LocalDate.of(Integer.parseInt(a), month(b), number(parts, "c"));
    }
    if (style == Style.YEAR_FIRST && isNumber(a)) {
      return LocalDate.of(fullYear(Integer.parseInt(a)), month(b), number(parts, "c"));
    }
    int year = number(parts, "c");
    if (parts.group("c").length() == 2 && !(isNumber(b) && parts.group("mark").equals("-"))) {
      year = fullYear(year);
    } else if (parts.group("c").length() != 4) {
      throw new DateTimeException("no year");
    }
    boolean monthFirst = !isNumber(a) || (isNumber(b) && style == Style.MONTH_FIRST);
    return LocalDate.of(year, month(monthFirst ? a : b), Integer.parseInt(monthFirst ? b : a));
  }

  private static int fullYear(int lastDigits) {
    return lastDigits + (lastDigits < 70 ? 2000 : 1900);
  }

  private static Month month(String text) {
    if (isNumber(text)) {
      return Month.of(Integer.parseInt(text));
    }
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException("no month"));
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"));
  }

  private static boolean isNumber(String part) {
    return Character.isDigit(part.charAt(0));
  }

  private static int number(Matcher parts, String group) {
    return Integer.parseInt(Objects.toString(parts.group(group), "0"));
  }
}
