package myrmex.etl.format.slurm.sacct;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import myrmex.core.BadInputException;
import myrmex.etl.text.BadLineException;
import org.jspecify.annotations.Nullable;

/**
 * The times of a record, in epoch seconds; NaN if unknown. In the hour that comes twice when the
 * clocks go back, a local time is the earlier one, unless the record's other times need the later.
 */
record SacctTimes(double submit, double eligible, double start, double end) {
  private static final int HOUR = 3600;

  /** Slurm's marks for no value and for infinity are beyond this. */
  private static final long LATEST = 0xFFFF_FFF0L;

  /** A spreadsheet's day numbers and the like are below this. */
  private static final long EARLIEST = 100_000_000;

  private static final String LOCAL = "0000-00-00T00:00:00";
  private static final List<SacctField> FIELDS =
      List.of(SacctField.SUBMIT, SacctField.ELIGIBLE, SacctField.START, SacctField.END);
  private static final DateTimeFormatter WITH_OFFSET =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss[XXX][XX]", Locale.ROOT);

  /**
   * Reads the times.
   *
   * @param zone of local times; null if the user gave none, and UTC is assumed
   * @param span the elapsed and the suspended time together
   * @throws BadInputException if the record shows that its local times are of another zone
   */
  static SacctTimes of(SacctValues values, @Nullable ZoneId zone, double span)
      throws BadLineException {
    double[] early = new double[FIELDS.size()];
    double[] late = new double[FIELDS.size()];
    boolean local = false;
    for (int i = 0; i < early.length; i++) {
      String text = values.text(FIELDS.get(i));
      try {
        if (text.length() == LOCAL.length()) {
          local = true;
          LocalDateTime time = localTime(text);
          ZoneOffsetTransition change = zone == null ? null : zone.getRules().getTransition(time);
          if (change != null && change.isGap()) {
            throw new BadInputException(
                "has the time %s, which the clocks of %s skip. Check --time-zone."
                    .formatted(text, zone));
          }
          ZoneOffset offset = zone == null ? ZoneOffset.UTC : zone.getRules().getOffset(time);
          early[i] = known(time.toEpochSecond(offset));
          late[i] = change == null ? early[i] : known(time.toEpochSecond(change.getOffsetAfter()));
        } else {
          early[i] = late[i] = instant(text);
        }
      } catch (DateTimeException e) {
        throw BadLineException.of(
            FIELDS.get(i).toString(),
            text,
            "2024-01-31T18:00:00 or epoch seconds, as SLURM_TIME_FORMAT=%s gives");
      }
    }
    SacctTimes best = new SacctTimes(early[0], early[1], early[2], early[3]);
    for (int choice = 1; !Arrays.equals(early, late) && choice < 1 << early.length; choice++) {
      double[] times = early.clone();
      for (int i = 0; i < times.length; i++) {
        times[i] = (choice >> i & 1) == 0 ? early[i] : late[i];
      }
      SacctTimes other = new SacctTimes(times[0], times[1], times[2], times[3]);
      best = other.misfit(span) < best.misfit(span) ? other : best;
    }
    if (local) {
      best.checkZone(values, zone, span);
    }
    return best;
  }

  private static LocalDateTime localTime(String text) {
    int[] parts = new int[6];
    int part = 0;
    for (int at = 0; at < LOCAL.length(); at++) {
      char c = text.charAt(at);
      if (LOCAL.charAt(at) == '0' && c >= '0' && c <= '9') {
        parts[part] = 10 * parts[part] + (c - '0');
      } else if (c == LOCAL.charAt(at) || (c == ' ' && LOCAL.charAt(at) == 'T')) {
        part++;
      } else {
        throw new DateTimeException(text);
      }
    }
    return LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
  }

  private static double instant(String text) {
    if (text.isEmpty() || text.equalsIgnoreCase("Unknown") || text.equalsIgnoreCase("None")) {
      return Double.NaN;
    }
    double epoch = SacctValues.decimal(text, 0, text.length());
    if (epoch > 0 && (epoch < EARLIEST || epoch > 1L << Integer.SIZE)) {
      throw new DateTimeException(text);
    }
    return known(
        Double.isNaN(epoch)
            ? OffsetDateTime.parse(text.replace(' ', 'T'), WITH_OFFSET).toEpochSecond()
            : (long) epoch);
  }

  private static double known(long epoch) {
    return epoch >= EARLIEST && epoch < LATEST ? (double) epoch : Double.NaN;
  }

  /** By how many seconds the times contradict their order and the span. */
  private double misfit(double span) {
    return excess(submit - eligible)
        + excess(submit - start)
        + excess(eligible - start)
        + excess(submit - end)
        + 2 * excess(start - end)
        + 2 * excess(Math.abs(end - start - span));
  }

  private static double excess(double seconds) {
    return seconds > 0 ? seconds : 0;
  }

  /** A job that ran while the clocks changed is off by an hour in any zone that does not. */
  private void checkZone(SacctValues values, @Nullable ZoneId zone, double span) {
    double off = end - start - span;
    // Where the column is missing, an hour too many may also be a suspension.
    boolean tooLong = off == HOUR && (zone == null || values.has(SacctField.SUSPENDED));
    boolean tooShort = off == -HOUR || (end < start && start - end <= HOUR);
    if ((tooLong || tooShort) && clocksChangeSomewhere(tooLong)) {
      throw new BadInputException(
          "has a job from %s to %s, which does not fit the time that it ran: the clocks changed meanwhile. %s"
              .formatted(
                  values.text(SacctField.START),
                  values.text(SacctField.END),
                  zone == null
                      ? "Give --time-zone the zone in which sacct ran, such as Europe/Berlin."
                      : "Check --time-zone, which is " + zone + "."));
    }
  }

  private boolean clocksChangeSomewhere(boolean forward) {
    Instant from = Instant.ofEpochSecond((long) Math.min(start, end) - 15 * HOUR);
    return ZoneId.getAvailableZoneIds().stream()
        .map(id -> ZoneId.of(id).getRules())
        .anyMatch(
            rules -> {
              ZoneOffsetTransition change = rules.nextTransition(from);
              return change != null
                  && change.isGap() == forward
                  && change.toEpochSecond() <= Math.max(start, end) + 15 * HOUR;
            });
  }
}
