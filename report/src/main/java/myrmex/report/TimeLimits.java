package myrmex.report;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A command's {@code --since} and {@code --until}, in seconds, as a summary's settings hold them.
 */
record TimeLimits(@Nullable Double since, @Nullable Double until) {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** Such as "from 600 s until 7,200 s". Empty if there is no limit. */
  Optional<String> inWords() {
    String words =
        (since == null ? "" : "from " + time(since))
            + (until == null ? "" : " until " + time(until));
    return words.isEmpty() ? Optional.empty() : Optional.of(words.strip());
  }

  private static String time(double seconds) {
    return seconds >= Words.FIRST_DATE_SECONDS
        ? DATE.format(Instant.ofEpochSecond((long) seconds))
        : String.format(Locale.ROOT, "%,d s", (long) seconds);
  }
}
