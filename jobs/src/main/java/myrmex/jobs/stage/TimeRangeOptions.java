package myrmex.jobs.stage;

import java.time.DateTimeException;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.core.TypedTime;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The options that limit a stage to a stretch of its tables. */
public final class TimeRangeOptions {
  private static final long DAY_MICROS = 86_400_000_000L;

  /**
   * Such as 2024 or 20240131, which are seconds too. The round 2000 is far likelier to be seconds.
   */
  private static final Pattern YEAR_OR_DATE =
      Pattern.compile("(?!2000$)(199|20[0-4])[0-9]((0[1-9]|1[0-2])[0-3][0-9])?");

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Leave out the tables' rows before this time: a date and time in UTC, or seconds as in the table.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Leave out those after this time, or after the whole day of a date.")
  private @Nullable String until;

  public TimeRange range() {
    return range(since, until);
  }

  /** That of any command, also of one without these options. */
  static TimeRange rangeIn(ParseResult parsed) {
    return range(
        parsed.matchedOptionValue("--since", null), parsed.matchedOptionValue("--until", null));
  }

  private static TimeRange range(@Nullable String since, @Nullable String until) {
    TimeRange range =
        new TimeRange(
            since == null ? TimeRange.ALL.sinceMicros() : micros("--since", since.strip()),
            until == null ? TimeRange.ALL.untilMicros() : lastMicros(until.strip()));
    if (range.sinceMicros() > range.untilMicros()) {
      throw new BadInputException(
          "--since %s is later than --until %s; swap them.".formatted(since, until));
    }
    return range;
  }

  /** The first whole second from a time that was typed after this option. */
  public static long firstSecond(String option, String typed) {
    return -Math.floorDiv(-micros(option, typed.strip()), 1_000_000);
  }

  private static long lastMicros(String until) {
    return micros("--until", until) + (TypedTime.isWholeDay(until) ? DAY_MICROS - 1 : 0);
  }

  private static long micros(String option, String typed) {
    if (YEAR_OR_DATE.matcher(typed).matches()) {
      throw new BadInputException(
          "%s %s may be a date or seconds; write a date such as 2024-01-31, or %ss."
              .formatted(option, typed, typed));
    }
    try {
      return TypedTime.micros(typed.replaceFirst("^([0-9.]+)s$", "$1"), TypedTime.Style.AUTO);
    } catch (DateTimeException e) {
      throw new BadInputException(
          "%s is %s; give seconds as in the table, or a time such as 2024-01-31T18:00."
              .formatted(option, BadInputException.quote(typed)),
          e);
    }
  }
}
