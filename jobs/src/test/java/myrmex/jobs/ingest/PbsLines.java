package myrmex.jobs.ingest;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes accounting records as a server in Brussels stamps them. */
final class PbsLines {
  /** 2024-10-26 00:00 UTC. The clocks go back 25 hours later. */
  static final long DAY = 1_729_900_800;

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.of("Europe/Brussels"));

  private PbsLines() {}

  /** Epoch seconds, so many hours after {@link #DAY}. */
  static long at(double hour) {
    return DAY + Math.round(hour * 3600);
  }

  static String record(double hour, String type, int job, String text) {
    return STAMP.format(Instant.ofEpochSecond(at(hour)))
        + ";"
        + type
        + ";"
        + job
        + ".s;"
        + text
        + "\n";
  }

  static String start(double hour, int job, String text) {
    return record(hour, "S", job, "start=" + at(hour) + " " + text);
  }

  static String end(double from, double to, int job, String text) {
    return record(to, "E", job, "start=" + at(from) + " end=" + at(to) + " " + text);
  }

  /** A query for a metric of each node, slot by slot. */
  static String curves(String metric) {
    return "select series, string_agg(coalesce(round(%s)::int::text, '-'), ' ' order by time) from series where kind = 'node' group by 1 order by 1"
        .formatted(metric);
  }
}
