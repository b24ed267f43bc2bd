package myrmex.report;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A command's {@code --since} and {@code --until}, in seconds, as a summary's settings hold them.
 */
record TimeLimits(@Nullable Double since, @Nullable Double until) {
  /** Such as "from 600 s until 7,200 s". Empty if there is no limit. */
  Optional<String> inWords() {
    String words =
        (since == null ? "" : "from " + Words.time(since))
            + (until == null ? "" : " until " + Words.time(until));
    return words.isEmpty() ? Optional.empty() : Optional.of(words.strip());
  }
}
