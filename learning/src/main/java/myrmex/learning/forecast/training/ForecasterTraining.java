package myrmex.learning.forecast.training;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.IterativeSearch;
import myrmex.core.search.SearchState;
import myrmex.core.search.Termination;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.ModelFile;
import myrmex.learning.forecast.Calibration;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.features.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Trains all models of a forecaster, side by side in tasks. The first round fits the shared network
 * and the baselines, and later ones fine-tune a copy of the shared network for each cluster.
 */
public final class ForecasterTraining implements IterativeSearch<ForecasterTraining.State> {
  /** The name of the training set that is drawn from all curves, and of its network. */
  public static final String SHARED = "shared";

  /** How a checkpoint is stored. */
  public static final ModelFile<State> CHECKPOINT =
      new ModelFile<>(State.class, FormatVersion.FORECASTER, "forecast with --overwrite");

  /** The training sets, by name. A cluster without a curve to train on has none. */
  public interface TrainingSets {
    boolean has(String name) throws IOException;

    List<Curve> load(String name) throws IOException;
  }

  /**
   * The finished networks, by the name of their training set. The baselines are Smile's own
   * objects, which have no format to keep, so a resumed run fits them again.
   *
   * @param fingerprint of the curves and the clusters that they were trained for
   */
  public record State(String fingerprint, int rounds, Map<String, TrainedNetwork> networks)
      implements SearchState {}

  /**
   * What was trained.
   *
   * @param byCluster without the clusters that have no training set
   */
  public record Models(
      Forecaster forecaster,
      Baselines baselines,
      Training.Result shared,
      Map<Integer, Training.Result> byCluster) {}

  private final CurveSplitter splitter;
  private final Training training;
  private final TrainingSets sets;
  private final TaskRunner tasks;
  private final int networksPerRound;
  private final Consumer<String> progress;
  private final List<Curve> sharedSet;
  private final Encoding encoding;
  private final List<String> clusterSets = new ArrayList<>();
  private @Nullable Baselines baselines;

  /**
   * Reads the shared set, which has at least one curve.
   *
   * @param networksPerRound bounds the sets that are in memory, and the work that a killed run
   *     loses
   */
  public ForecasterTraining(
      CurveSplitter splitter,
      Training training,
      TrainingSets sets,
      TaskRunner tasks,
      int networksPerRound,
      Consumer<String> progress)
      throws IOException {
    this.splitter = splitter;
    this.training = training;
    this.sets = sets;
    this.tasks = tasks;
    this.networksPerRound = networksPerRound;
    this.progress = progress;
    this.sharedSet = sets.load(SHARED);
    this.encoding = Encoding.of(splitter.inputs(), sharedSet);
    for (int cluster = 0; cluster < splitter.clusters().size(); cluster++) {
      if (sets.has(setOf(cluster))) {
        clusterSets.add(setOf(cluster));
      }
    }
  }

  /** The name of a cluster's training set, and of its network. */
  public static String setOf(int cluster) {
    return "cluster-" + cluster;
  }

  /** Changes with the curves and the clusters. A checkpoint with another one is ignored. */
  public String fingerprint() {
    return Integer.toHexString(
        Arrays.deepHashCode(
            new Object[] {
              encoding.levels(), encoding.changes(), splitter.clusters().centroids().toArray()
            }));
  }

  /** Trains whatever the newest checkpoint lacks. */
  public Models train(Checkpoints<State> checkpoints) throws IOException, InterruptedException {
    Map<String, TrainedNetwork> trained =
        run(Termination.afterRounds(Integer.MAX_VALUE), checkpoints).networks();
    TrainedNetwork shared = Objects.requireNonNull(trained.get(SHARED));
    Map<Integer, Training.Result> byCluster = new TreeMap<>();
    List<Lstm> networks = new ArrayList<>();
    for (int cluster = 0; cluster < splitter.clusters().size(); cluster++) {
      TrainedNetwork own = trained.get(setOf(cluster));
      if (own != null) {
        byCluster.put(cluster, own.result());
      }
      networks.add(Objects.requireNonNullElse(own, shared).result().network());
    }
    return new Models(
        new Forecaster(
            encoding,
            splitter.holdout(),
            splitter.clusters(),
            shared.result().network(),
            networks,
            Objects.requireNonNull(shared.calibration())),
        Objects.requireNonNull(baselines),
        shared.result(),
        byCluster);
  }

  @Override
  public State start(Optional<State> checkpoint) {
    State state =
        checkpoint
            .filter(stored -> stored.fingerprint().equals(fingerprint()))
            .orElse(new State(fingerprint(), 0, Map.of()));
    state
        .networks()
        .keySet()
        .forEach(name -> progress.accept("resuming with the finished network " + name));
    return state;
  }

  @Override
  public boolean isFinished(State state) {
    return baselines != null && state.networks().keySet().containsAll(clusterSets);
  }

  @Override
  public State round(State state, long nanos) throws IOException, InterruptedException {
    TrainedNetwork shared = state.networks().get(SHARED);
    List<String> names =
        shared == null
            ? List.of(SHARED)
            : clusterSets.stream()
                .filter(name -> !state.networks().containsKey(name))
                .limit(networksPerRound)
                .toList();
    List<List<Curve>> curves = new ArrayList<>();
    for (String name : names) {
      curves.add(shared == null ? sharedSet : sets.load(name));
    }
    List<String> subjects = new ArrayList<>();
    if (!names.isEmpty()) {
      subjects.add(
          shared == null
              ? "the shared network"
              : "each cluster's network (" + String.join(", ", names) + ")");
    }
    if (baselines == null) {
      subjects.add("the baselines");
      curves.add(sharedSet);
    }
    progress.accept("training " + String.join(" and ", subjects));
    List<Serializable> fitted =
        tasks.map(
            TaskGroup.training("forecast, training", curves.size()),
            new Fit(
                encoding,
                training,
                shared == null ? null : shared.result().network(),
                curves,
                names.size()));
    Map<String, TrainedNetwork> networks = new LinkedHashMap<>(state.networks());
    for (int task = 0; task < fitted.size(); task++) {
      if (fitted.get(task) instanceof TrainedNetwork network) {
        networks.put(names.get(task), network);
      } else {
        baselines = (Baselines) fitted.get(task);
      }
    }
    return new State(state.fingerprint(), state.rounds() + 1, networks);
  }

  /**
   * Fits a model to each set: a network to the first {@code networks}, and the baselines to any
   * other.
   *
   * @param start the network to fine-tune; null to train the shared one
   */
  private record Fit(
      Encoding encoding,
      Training training,
      @Nullable Lstm start,
      List<List<Curve>> sets,
      int networks)
      implements IndexedTask<Serializable> {
    @Override
    public Serializable run(int index, int cores) {
      List<Curve> curves = sets.get(index);
      if (index >= networks) {
        return new Baselines(encoding, curves, training);
      }
      if (start != null) {
        return new TrainedNetwork(training.fineTune(start, encoding, curves), null);
      }
      Training.Result result = training.run(encoding, curves);
      return new TrainedNetwork(result, Calibration.of(encoding, result.network(), curves));
    }
  }
}
