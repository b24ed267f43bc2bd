package myrmex.queue.replay;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Cores that some queues share.
 *
 * @param levels in the order of their times; the first holds from the beginning
 * @param nodeCores a job takes a multiple of this; 1 where jobs share nodes
 */
public record Pool(Set<String> queues, List<Level> levels, long nodeCores, List<Limit> limits)
    implements Serializable {
  /** The cores in service from a time on. */
  public record Level(double fromS, long cores) implements Serializable {}

  public long mostCores() {
    return levels.stream().mapToLong(Level::cores).max().orElseThrow();
  }

  long coresTaken(long asked) {
    return (asked + nodeCores - 1) / nodeCores * nodeCores;
  }

  Pool scaled(double factor) {
    return new Pool(
        queues,
        levels.stream()
            .map(level -> new Level(level.fromS(), Math.round(level.cores() * factor)))
            .toList(),
        nodeCores,
        limits);
  }
}
