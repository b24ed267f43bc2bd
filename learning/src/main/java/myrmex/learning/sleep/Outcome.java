package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.List;
import myrmex.learning.room.EpisodeResult;

/**
 * The measurements of one episode.
 *
 * @param result without a reward, which depends on prices
 * @param days one for each day of the period, which is zero if the episode lacks that day
 */
public record Outcome(EpisodeResult result, List<Tally> days) implements Serializable {
  public Tally total() {
    return days.stream().reduce(Tally.ZERO, Tally::plus);
  }
}
