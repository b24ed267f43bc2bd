package myrmex.queue.study;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;

/**
 * A number of cores, or a size beside the site's own: {@code share × own + extra}.
 *
 * @param typed as the user gave it
 */
public record ClusterSize(String typed, double share, long extra) {
  public static final ClusterSize OWN = new ClusterSize("own", 1, 0);
  public static final long MOST_CORES = 1_000_000_000;

  /** A leading zero is refused, since it is most likely the second half of 1,024. */
  private static final Pattern FORM = Pattern.compile("([+-]?)(0|[1-9]\\d{0,9})");

  /** Such as 4096, +512, +10%, -20%, 110% or own. */
  public static ClusterSize parse(String text) {
    String typed = text.strip().toLowerCase(Locale.ROOT);
    if (typed.equals("own") || typed.equals("auto")) {
      return OWN;
    }
    Matcher form = FORM.matcher(typed);
    OptionalDouble factor = Percentage.factorOf("--cores", typed);
    if (factor.isEmpty() && !form.matches()) {
      throw new BadInputException(
          "--cores has %s; give whole numbers without separators, or changes, as in own,4096,+10%%."
              .formatted(BadInputException.quote(text)));
    }
    ClusterSize size =
        factor.isPresent()
            ? new ClusterSize(typed, factor.getAsDouble(), 0)
            : new ClusterSize(typed, form.group(1).isEmpty() ? 0 : 1, Long.parseLong(typed));
    if (size.share <= 0) {
      size.coresBeside(MOST_CORES); // No site's size can make it right.
    }
    return size;
  }

  long coresBeside(long own) {
    long cores = Math.round(share * own) + extra;
    if (cores < 1 || cores > MOST_CORES) {
      throw new BadInputException(
          "--cores has %s, which leaves %s; a size must be from 1 core to a billion."
              .formatted(typed, cores < 1 ? "no core" : "too many"));
    }
    return cores;
  }
}
