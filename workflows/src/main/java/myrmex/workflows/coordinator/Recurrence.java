package myrmex.workflows.coordinator;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.el.OozieTime;
import myrmex.workflows.xml.XmlElement;

/**
 * Times at a fixed frequency. Days and months keep the local time of day, so a day with a daylight
 * saving change is not 24 hours long.
 */
record Recurrence(ZonedDateTime first, int amount, ChronoUnit unit) {
  private static final Pattern FREQUENCY = Pattern.compile("([0-9]{1,9})(?: (DAYS|MONTHS))?");

  /** From the attributes of a {@code coordinator-app} or a {@code dataset}. */
  static Recurrence of(XmlElement element, String startAttribute, Expressions expressions) {
    String frequency = expressions.resolve(element, element.attribute("frequency")).strip();
    Matcher parts = FREQUENCY.matcher(frequency);
    if (!parts.matches()) {
      throw element.fault(
          "the frequency %s is not supported; give minutes, or ${coord:days(1)} and the like, but no cron syntax."
              .formatted(BadInputException.quote(frequency)));
    }
    String zone = expressions.resolve(element, element.attribute("timezone")).strip();
    try {
      return new Recurrence(
          timeIn(element, element.attribute(startAttribute), expressions).atZone(ZoneId.of(zone)),
          element.number("the frequency", parts.group(1), 1),
          ChronoUnit.valueOf(Objects.requireNonNullElse(parts.group(2), "MINUTES")));
    } catch (DateTimeException e) {
      throw element.fault(
          BadInputException.quote(zone) + " is not a time zone such as UTC or Europe/Brussels.");
    }
  }

  static Instant timeIn(XmlElement source, String text, Expressions expressions) {
    String resolved = expressions.resolve(source, text);
    try {
      return OozieTime.parse(resolved);
    } catch (BadInputException e) {
      throw source.fault(String.valueOf(e.getMessage()));
    }
  }

  /** The first is number 0. */
  ZonedDateTime at(long number) {
    return first.plus(number * amount, unit);
  }

  /** The number of the last point that is not after this time, which may be negative. */
  long numberAt(Instant time) {
    long number = unit.between(first, time.atZone(first.getZone())) / amount + 1;
    while (at(number).toInstant().isAfter(time)) {
      number--;
    }
    return number;
  }
}
