package myrmex.learning.room;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * How an episode went.
 *
 * @param servers each server's mean over time
 * @param hours the room at the end of each hour
 */
public record EpisodeResult(Map<Figure, Double> figures, List<Level> servers, List<Level> hours) {
  public double get(Figure figure) {
    return Objects.requireNonNull(figures.get(figure));
  }

  /** Each rack's mean over time. */
  public List<Level> racks(RoomSize size) {
    return IntStream.range(0, size.racks())
        .mapToObj(
            rack ->
                Level.mean(
                    rack * size.serversPerRack(), (rack + 1) * size.serversPerRack(), servers::get))
        .toList();
  }
}
