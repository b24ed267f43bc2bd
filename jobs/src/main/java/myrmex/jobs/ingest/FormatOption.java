package myrmex.jobs.ingest;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.ingest.TraceFormat;

/** The values of {@code --format}: a format's name, or {@code auto}. */
final class FormatOption implements Iterable<String> {
  static final String AUTO = "auto";

  /** Empty for {@code auto}. */
  static Optional<TraceFormat> parse(String typed) {
    Optional<TraceFormat> format =
        Arrays.stream(TraceFormat.values())
            .filter(candidate -> candidate.toString().equalsIgnoreCase(typed))
            .findFirst();
    if (format.isEmpty() && !typed.equalsIgnoreCase(AUTO)) {
      throw new BadInputException(
          "--format is %s; it must be one of %s."
              .formatted(BadInputException.quote(typed), String.join(", ", new FormatOption())));
    }
    return format;
  }

  @Override
  public Iterator<String> iterator() {
    return Stream.concat(
            Stream.of(AUTO), Arrays.stream(TraceFormat.values()).map(TraceFormat::toString))
        .iterator();
  }
}
