package myrmex.workflows.el;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import myrmex.core.BadInputException;

/** Times as Oozie writes them: to the minute, in UTC. */
public final class OozieTime {
  private static final DateTimeFormatter FORM =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mmXXX", Locale.ROOT).withZone(ZoneOffset.UTC);

  private OozieTime() {}

  public static String format(Instant time) {
    return FORM.format(time);
  }

  public static Instant parse(String text) {
    try {
      return FORM.parse(text.strip(), Instant::from);
    } catch (DateTimeException e) {
      throw new BadInputException(
          BadInputException.quote(text) + " is not a time such as 2026-06-01T23:30Z.");
    }
  }
}
