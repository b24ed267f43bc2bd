package myrmex.jobs.stage;

import java.time.DateTimeException;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.core.TypedTime;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that limit a stage to a stretch of its tables. */
public final class TimeRangeOptions {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Leave out the tables' rows before this time: a date and time in UTC, or seconds as in the table.")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Leave out those after this time.")
  private @Nullable String until;

  public TimeRange range() {
    TimeRange range =
        new TimeRange(
            micros("--since", since, TimeRange.ALL.sinceMicros()),
            micros("--until", until, TimeRange.ALL.untilMicros()));
    if (range.sinceMicros() > range.untilMicros()) {
      throw new BadInputException(
          "--since %s is later than --until %s; swap them.".formatted(since, until));
    }
    return range;
  }

  private static long micros(String option, @Nullable String typed, long otherwise) {
    try {
      return typed == null ? otherwise : TypedTime.micros(typed.strip(), TypedTime.Style.AUTO);
    } catch (DateTimeException e) {
      throw new BadInputException(
          "%s is %s; give seconds as in the table, or a time such as 2024-01-31T18:00."
              .formatted(option, BadInputException.quote(String.valueOf(typed))),
          e);
    }
  }
}
