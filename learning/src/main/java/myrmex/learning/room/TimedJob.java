package myrmex.learning.room;

import java.io.Serializable;

/**
 * A job of the log, with its times to the second.
 *
 * @param seconds how long it runs, which no policy sees
 * @param expectedS how long it could be expected to run when it was submitted
 * @param expectedUtilisation unlike that of the request, it also goes by runs that had not ended
 */
public record TimedJob(
    JobRequest request, int secondOfDay, int seconds, int expectedS, float expectedUtilisation)
    implements Serializable {
  public int cores() {
    return request.cores();
  }
}
