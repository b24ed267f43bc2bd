package myrmex.learning.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.IterativeSearch;
import myrmex.core.search.SearchState;
import myrmex.core.search.Termination;
import myrmex.learning.ModelFile;
import org.jspecify.annotations.Nullable;

/**
 * Lloyd's algorithm: centroids from a sample, and then rounds over all curves until they converge.
 */
public final class KMeansSearch implements IterativeSearch<KMeansSearch.State> {
  /** How a checkpoint is stored. */
  public static final ModelFile<State> CHECKPOINT =
      new ModelFile<>(State.class, FormatVersion.CLUSTERS, "the command with --overwrite");

  /** The curves, which need not fit in memory. */
  public interface Data {
    String metric();

    Basis basis();

    /**
     * At least one curve, in random order: {@link Shaping#thinned} or {@link Traits#packed}, as the
     * basis needs.
     */
    List<Curve> sample() throws IOException, InterruptedException;

    /**
     * Assigns every curve.
     *
     * @param round from 1
     */
    ClusterSums assign(Clusters clusters, int round) throws IOException, InterruptedException;
  }

  /**
   * The centroids between two rounds.
   *
   * @param clusters for the next round; once {@code finished}, those of the last one
   * @param elbow the sample's inertia for 1, 2 and more clusters, if their number was chosen from
   *     that
   */
  public record State(int rounds, Clusters clusters, boolean finished, double @Nullable [] elbow)
      implements SearchState {}

  /** The last round, and the state after it. */
  public record Fit(ClusterSums sums, State state) {}

  private final Data data;
  private final @Nullable Integer k;
  private final Scaling scaling;
  private final int mostRounds;
  private final long seed;
  private @Nullable ClusterSums lastRound;

  /** Without a {@code k}, it is chosen at the elbow. Only shapes are scaled. */
  public KMeansSearch(Data data, @Nullable Integer k, Scaling scaling, int mostRounds, long seed) {
    this.data = data;
    this.k = k;
    this.scaling = scaling;
    this.mostRounds = mostRounds;
    this.seed = seed;
  }

  /** The last call of {@link Data#assign} is with the clusters of the result. */
  public Fit fit(Checkpoints<State> checkpoints) throws IOException, InterruptedException {
    State state = run(Termination.afterRounds(mostRounds), checkpoints);
    return new Fit(Objects.requireNonNull(lastRound), state);
  }

  @Override
  public State start(Optional<State> checkpoint) throws IOException, InterruptedException {
    if (checkpoint.isEmpty()) {
      return seeded();
    }
    State stored = checkpoint.get();
    // A checkpoint has no assignments, so the last round is repeated for them.
    return stored.finished()
        ? new State(stored.rounds() - 1, stored.clusters(), false, stored.elbow())
        : stored;
  }

  private State seeded() throws IOException, InterruptedException {
    List<Curve> sample = data.sample();
    if (data.basis() == Basis.SHAPE) {
      Shaping shaping = Shaping.of(sample, scaling);
      return seeded(shaping, sample.stream().map(shaping::vectorOf).toList());
    }
    List<Traits> traits = sample.stream().map(Traits::unpacked).toList();
    Profiling profiling = Profiling.of(traits);
    return seeded(profiling, traits.stream().map(profiling::vectorOf).toList());
  }

  private State seeded(Embedding embedding, List<double[]> sample) {
    InitialCentroids initial = new InitialCentroids(sample, seed);
    double[] elbow = null;
    Integer count = k;
    if (count == null) {
      elbow = initial.inertias();
      count = initial.elbow(elbow);
    } else if (count > sample.size()) {
      throw new BadInputException(
          "--k is %d, which is more than the %d curves that are long enough to cluster. Lower --k."
              .formatted(count, sample.size()));
    } else if (count > initial.distinct()) {
      throw new BadInputException(
          "--k is %d, which is more than the %d different %ss among %d curves. Lower --k."
              .formatted(count, initial.distinct(), embedding.basis(), sample.size()));
    }
    return new State(
        0, new Clusters(data.metric(), embedding, initial.centroids(count)), false, elbow);
  }

  @Override
  public boolean isFinished(State state) {
    return state.finished();
  }

  @Override
  public State round(State state, long nanos) throws IOException, InterruptedException {
    int round = state.rounds() + 1;
    ClusterSums sums = data.assign(state.clusters(), round);
    lastRound = sums;
    boolean finished = sums.hasConverged() || round == mostRounds;
    return new State(round, finished ? state.clusters() : sums.updated(), finished, state.elbow());
  }
}
