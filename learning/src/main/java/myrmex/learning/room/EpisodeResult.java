package myrmex.learning.room;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The measurements of one episode.
 *
 * @param servers each server's mean over time
 * @param hours the room at the end of each hour
 */
public record EpisodeResult(
    Map<Metric, Double> metrics, List<ServerState> servers, List<ServerState> hours)
    implements Serializable {
  public double get(Metric metric) {
    return Objects.requireNonNull(metrics.get(metric));
  }

  /** Each rack's mean over time. */
  public List<ServerState> racks(RoomSize size) {
    return IntStream.range(0, size.racks())
        .mapToObj(
            rack ->
                ServerState.mean(
                    rack * size.serversPerRack(), (rack + 1) * size.serversPerRack(), servers::get))
        .toList();
  }
}
