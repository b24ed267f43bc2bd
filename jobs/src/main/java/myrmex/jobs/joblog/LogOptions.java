package myrmex.jobs.joblog;

import java.util.OptionalLong;
import myrmex.core.BadInputException;
import myrmex.queue.study.ClusterSize;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * How to read a job log.
 *
 * @param cores those of its cluster; inferred if empty
 */
public record LogOptions(OptionalLong cores, boolean anonymise) {
  public static final LogOptions DEFAULT = new LogOptions(OptionalLong.empty(), false);

  /** With the cores as they were typed after this option. Refuses a number that no cluster has. */
  public static LogOptions of(String option, String cores, boolean anonymise) {
    if (cores.equals("auto")) {
      return new LogOptions(OptionalLong.empty(), anonymise);
    }
    long given = NumberUtils.toLong(cores.strip(), 0);
    if (given < 1 || given > ClusterSize.MOST_CORES) {
      throw new BadInputException(
          "%s is %s; give a whole number from 1 to a billion, such as 4096, or auto."
              .formatted(option, BadInputException.quote(cores)));
    }
    return new LogOptions(OptionalLong.of(given), anonymise);
  }
}
