package myrmex.learning.forecast.training;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.IterativeSearch;
import myrmex.core.search.Termination;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.forecast.Baselines;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Intervals;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.Network;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.training.TrainingCheckpoint.State;

/**
 * Trains all models of a forecaster, side by side in tasks. The first round fits the shared network
 * and the baselines, and later ones fine-tune a copy of the shared network for each cluster.
 */
public final class ForecasterTraining implements IterativeSearch<State> {
  /** The name of the training set that is drawn from all curves, and of its network. */
  public static final String SHARED = "shared";

  private static final int VALIDATION_TASKS = 4;
  private static final int VALIDATION_ORIGINS = 16_000;

  /**
   * What is to be trained.
   *
   * @param shared the set of that name, which has at least one curve
   */
  public record Plan(
      CurveSplitter splitter,
      Features features,
      Training training,
      Start start,
      List<Curve> shared) {}

  /**
   * What was trained.
   *
   * @param byCluster without the clusters that have no training set, and empty if only one has
   * @param losses on the validation part, of each method that could have been the default
   */
  public record Models(
      DirectForecaster forecaster,
      TrainedNetwork shared,
      Map<Integer, TrainedNetwork> byCluster,
      Map<Method, Double> losses) {}

  private final Plan plan;
  private final Training.Effort effort;
  private final long fullyTrainedOn;
  private final TrainingSets sets;
  private final TaskRunner tasks;
  private final int networksPerRound;
  private final Consumer<String> progress;
  private final List<String> clusterSets = new ArrayList<>();

  /**
   * Finds the clusters' sets.
   *
   * @param networksPerRound bounds the sets that are in memory, and the work that a killed run
   *     loses
   */
  public ForecasterTraining(
      Plan plan,
      TrainingSets sets,
      TaskRunner tasks,
      int networksPerRound,
      Consumer<String> progress)
      throws IOException {
    Training.Effort full = plan.training().on(plan.shared(), plan.features().horizon());
    this.plan = plan;
    long points = Training.pointsOf(plan.shared());
    boolean brief = plan.start().suffices(points);
    this.effort = brief ? full.goingOn() : full;
    this.fullyTrainedOn = brief ? plan.start().fullyTrainedOn() : points;
    if (!brief && plan.start().network() != null) {
      progress.accept("the history has doubled since the last full training, so this is another");
    }
    this.sets = sets;
    this.tasks = tasks;
    this.networksPerRound = networksPerRound;
    this.progress = progress;
    for (int cluster = 0; cluster < plan.splitter().clusters().size(); cluster++) {
      if (sets.has(setOf(cluster))) {
        clusterSets.add(setOf(cluster));
      }
    }
    if (clusterSets.size() == 1) {
      clusterSets.clear();
    }
  }

  /** The name of a cluster's training set, and of its network. */
  public static String setOf(int cluster) {
    return "cluster-" + cluster;
  }

  /** Changes with the curves, the clusters and the start. A checkpoint with another is ignored. */
  private String fingerprint() {
    Network start = plan.start().network();
    return Integer.toHexString(
        Arrays.deepHashCode(
            new Object[] {
              plan.features().encoding().levels(),
              plan.features().encoding().changes(),
              plan.splitter().clusters().centroids().toArray(),
              start == null ? null : start.output().bias()
            }));
  }

  /** Trains whatever the newest checkpoint lacks. */
  public Models train(Checkpoints<State> checkpoints) throws IOException, InterruptedException {
    State state = run(Termination.afterRounds(Integer.MAX_VALUE), checkpoints);
    TrainedNetwork shared = Objects.requireNonNull(state.networks().get(SHARED));
    Map<Integer, TrainedNetwork> byCluster = new TreeMap<>();
    Map<Integer, Network> better = new TreeMap<>();
    for (int cluster = 0; cluster < plan.splitter().clusters().size(); cluster++) {
      TrainedNetwork own = state.networks().get(setOf(cluster));
      if (own != null) {
        byCluster.put(cluster, own);
        if (own.bestEpoch() > 0) {
          better.put(cluster, own.network());
        }
      }
    }
    DirectForecaster fitted =
        new DirectForecaster(
            plan.features(),
            plan.splitter(),
            shared.network(),
            better,
            Objects.requireNonNull(state.baselines()),
            new DirectForecaster.Choice(Method.LSTM, List.of(1.0)),
            Intervals.of(List.of()),
            fullyTrainedOn);
    Validation validation = validate(fitted);
    List<Double> lstmShares = validation.lstmShares();
    Map<Method, Double> losses = validation.losses(lstmShares);
    DirectForecaster.Choice choice =
        new DirectForecaster.Choice(
            Collections.min(losses.entrySet(), Map.Entry.comparingByValue()).getKey(), lstmShares);
    return new Models(
        fitted.with(choice, validation.intervalsOf(choice)), shared, byCluster, losses);
  }

  private Validation validate(DirectForecaster fitted) throws IOException, InterruptedException {
    progress.accept("choosing the default method, and calibrating its intervals");
    double origins = CurveSplitter.VALIDATION.share() * (double) Training.pointsOf(plan.shared());
    List<Validation.Row> rows = new ArrayList<>();
    tasks.run(
        TaskGroup.training("forecast, validation", VALIDATION_TASKS),
        new Validate(fitted, plan.shared(), VALIDATION_ORIGINS / origins),
        part -> rows.addAll(part.rows()));
    return new Validation(rows);
  }

  @Override
  public State start(Optional<State> checkpoint) {
    State state =
        checkpoint
            .filter(stored -> stored.fingerprint().equals(fingerprint()) || stored.lstm() != null)
            .orElse(new State(fingerprint(), 0, Map.of(), null, null));
    if (state.lstm() != null) {
      progress.accept("resuming from the LSTM of an earlier release");
    }
    state
        .networks()
        .keySet()
        .forEach(name -> progress.accept("resuming with the finished network " + name));
    return state;
  }

  @Override
  public boolean isFinished(State state) {
    return state.baselines() != null && state.networks().keySet().containsAll(clusterSets);
  }

  @Override
  public State round(State state, long nanos) throws IOException, InterruptedException {
    TrainedNetwork shared = state.networks().get(SHARED);
    if (shared == null) {
      progress.accept("training the shared network and the baselines");
      Start start = state.lstm() == null ? plan.start() : Start.of(state.lstm());
      List<Serializable> fitted =
          tasks.map(
              TaskGroup.training("forecast, training", 2),
              new FitShared(plan.features(), plan.shared(), start, effort, plan.training()));
      return new State(
          fingerprint(),
          1,
          Map.of(SHARED, (TrainedNetwork) fitted.get(0)),
          (Baselines) fitted.get(1),
          null);
    }
    List<String> names =
        clusterSets.stream()
            .filter(name -> !state.networks().containsKey(name))
            .limit(networksPerRound)
            .toList();
    progress.accept("training each cluster's network (" + String.join(", ", names) + ")");
    List<List<Curve>> curves = new ArrayList<>();
    List<Training.Effort> efforts = new ArrayList<>();
    for (String name : names) {
      List<Curve> set = sets.load(name);
      double share = (double) Training.pointsOf(set) / (double) Training.pointsOf(plan.shared());
      curves.add(set);
      efforts.add(effort.fineTuning(share, plan.training().learningRate()));
    }
    List<TrainedNetwork> tuned =
        tasks.map(
            TaskGroup.training("forecast, training", names.size()),
            new FineTune(plan.features(), shared.network(), curves, efforts));
    Map<String, TrainedNetwork> networks = new LinkedHashMap<>(state.networks());
    for (int task = 0; task < names.size(); task++) {
      networks.put(names.get(task), tuned.get(task));
    }
    return new State(state.fingerprint(), state.rounds() + 1, networks, state.baselines(), null);
  }

  /** The first task gives the network, and the second the baselines. */
  private record FitShared(
      Features features, List<Curve> curves, Start start, Training.Effort effort, Training full)
      implements IndexedTask<Serializable> {
    @Override
    public Serializable run(int index, int cores) {
      return index == 0
          ? new NetworkTraining(features, curves, effort).run(start)
          : new BaselineTraining(features, curves, effort).run(start.trees(), full.epochs());
    }
  }

  private record FineTune(
      Features features, Network shared, List<List<Curve>> sets, List<Training.Effort> efforts)
      implements IndexedTask<TrainedNetwork> {
    @Override
    public TrainedNetwork run(int index, int cores) {
      return new NetworkTraining(features, sets.get(index), efforts.get(index))
          .run(Start.of(shared));
    }
  }

  private record Validate(DirectForecaster model, List<Curve> pieces, double share)
      implements IndexedTask<Validation> {
    @Override
    public Validation run(int index, int cores) {
      List<Curve> own =
          IntStream.iterate(index, i -> i < pieces.size(), i -> i + VALIDATION_TASKS)
              .mapToObj(pieces::get)
              .toList();
      return Validation.of(model, own, share);
    }
  }
}
