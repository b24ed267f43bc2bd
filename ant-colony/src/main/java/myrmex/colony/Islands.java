package myrmex.colony;

import java.io.IOException;

/** Where a round's islands run: on threads of this process, or as the map tasks of a job. */
@FunctionalInterface
public interface Islands {
  /** Calls {@link Island#search} for each island, and merges the harvests in order. */
  Harvest run(Terrain terrain, Nest nest, Round round) throws IOException, InterruptedException;

  /** How many threads of this process the search may use between rounds. */
  default int localThreads() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Islands that share this many threads of this process. */
  static Islands onThreads(int threads) {
    return new ThreadIslands(threads);
  }
}
