package myrmex.workflows.coordinator;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.el.OozieTime;
import org.apache.commons.lang3.time.FastDateFormat;
import org.jspecify.annotations.Nullable;

/** Oozie's {@code coord:} functions. */
final class CoordinatorFunctions {
  /**
   * What the functions read. A component is null in the elements that do not define it.
   *
   * @param nominal in the coordinator's zone
   * @param recurrence of the dataset whose instances are being named
   * @param uris of each {@code data-in} and {@code data-out}, by its element and name
   */
  record Context(
      String name,
      @Nullable ZonedDateTime nominal,
      @Nullable Instant actual,
      @Nullable Recurrence recurrence,
      Map<String, String> uris) {}

  private CoordinatorFunctions() {}

  private static Context context() {
    return Expressions.context(Context.class);
  }

  private static <T> T require(@Nullable T value, String where) {
    if (value == null) {
      throw new BadInputException("this function can only be used in " + where + ".");
    }
    return value;
  }

  private static ZonedDateTime instance(int offset) {
    Recurrence recurrence = require(context().recurrence(), "an instance");
    return recurrence.at(
        recurrence.numberAt(require(context().nominal(), "an instance").toInstant()) + offset);
  }

  private static String uris(String kind, String name) {
    return require(
        context().uris().get(kind + " " + name), "an action, with the name of a " + kind);
  }

  static int minutes(int count) {
    return count;
  }

  static int hours(int count) {
    return Math.multiplyExact(60, count);
  }

  static String days(int count) {
    return count + " DAYS";
  }

  static String months(int count) {
    return count + " MONTHS";
  }

  static String current(int offset) {
    return OozieTime.format(instance(offset).toInstant());
  }

  static long hoursInDay(int offset) {
    ZonedDateTime midnight = instance(offset).truncatedTo(ChronoUnit.DAYS);
    return Duration.between(
            midnight, midnight.toLocalDate().plusDays(1).atStartOfDay(midnight.getZone()))
        .toHours();
  }

  static int daysInMonth(int offset) {
    return instance(offset).toLocalDate().lengthOfMonth();
  }

  /** By how many minutes the dataset's clock is ahead of the coordinator's, at the nominal time. */
  static long tzOffset() {
    ZonedDateTime nominal = require(context().nominal(), "an instance");
    ZoneId zone = require(context().recurrence(), "an instance").first().getZone();
    return Duration.between(
            nominal.toLocalDateTime(), nominal.withZoneSameInstant(zone).toLocalDateTime())
        .toMinutes();
  }

  static String nominalTime() {
    return OozieTime.format(require(context().nominal(), "an action or an instance").toInstant());
  }

  static String actualTime() {
    return OozieTime.format(require(context().actual(), "an action"));
  }

  static String dataIn(String name) {
    return uris("data-in", name);
  }

  static String dataOut(String name) {
    return uris("data-out", name);
  }

  static String dateOffset(String time, int amount, String unit) {
    if (!unit.matches("MINUTE|HOUR|DAY|MONTH|YEAR")) {
      throw new BadInputException(
          "the unit of coord:dateOffset must be MINUTE, HOUR, DAY, MONTH or YEAR.");
    }
    return OozieTime.format(
        OozieTime.parse(time)
            .atZone(ZoneOffset.UTC)
            .plus(amount, ChronoUnit.valueOf(unit + "S"))
            .toInstant());
  }

  /** What the clocks of a zone show at that time, written as if it were UTC. */
  static String dateTzOffset(String time, String zone) {
    return OozieTime.format(
        OozieTime.parse(time)
            .atZone(ZoneId.of(zone))
            .withZoneSameLocal(ZoneOffset.UTC)
            .toInstant());
  }

  /** The pattern is one of {@code SimpleDateFormat}, as in Oozie. */
  static String formatTime(String time, String pattern) {
    return FastDateFormat.getInstance(pattern, TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ENGLISH)
        .format(OozieTime.parse(time).toEpochMilli());
  }

  static String name() {
    return context().name();
  }

  static String conf(String name) {
    return Expressions.property(name);
  }

  static String user() {
    return Expressions.property("user.name");
  }
}
