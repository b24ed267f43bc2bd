package myrmex.jobs.stage;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Reads a length of time such as {@code 500ms}, {@code 10s}, {@code 1.5m} or {@code 2h}, or as
 * Slurm and PBS write it.
 */
public final class TimeConverter implements ITypeConverter<Duration> {
  private static final Pattern TIME = Pattern.compile("(\\d{0,6}\\.?\\d{1,6}) ?(ms|s|m|min|h|d|)");

  /** H:M:S, D-H, D-H:M or D-H:M:S. Without days, 4:00 is minutes to Slurm and hours to people. */
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,5})-|(?=.*:.*:))(\\d{1,6})(?::([0-5]?\\d)(?::([0-5]?\\d))?)?");

  @Override
  public Duration convert(String typed) {
    Matcher clock = CLOCK.matcher(typed.strip());
    if (clock.matches()) {
      return Duration.ofDays(NumberUtils.toLong(clock.group(1)))
          .plusHours(NumberUtils.toLong(clock.group(2)))
          .plusMinutes(NumberUtils.toLong(clock.group(3)))
          .plusSeconds(NumberUtils.toLong(clock.group(4)));
    }
    Matcher time = TIME.matcher(typed.strip().toLowerCase(Locale.ROOT));
    if (!time.matches()) {
      throw new TypeConversionException(
          "'"
              + typed
              + "' is not a time such as 500ms, 10s, 2m, 1h or 1d, nor 04:00:00 or 1-12:00:00");
    }
    double unitNanos =
        switch (time.group(2)) {
          case "ms" -> 1e6;
          case "m", "min" -> 60e9;
          case "h" -> 3600e9;
          case "d" -> 86_400e9;
          default -> 1e9;
        };
    return Duration.ofNanos(Math.round(Double.parseDouble(time.group(1)) * unitNanos));
  }
}
