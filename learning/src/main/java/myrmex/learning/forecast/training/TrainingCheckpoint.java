package myrmex.learning.forecast.training;

import java.util.Map;
import java.util.Objects;
import myrmex.core.FormatVersion;
import myrmex.core.search.SearchState;
import myrmex.learning.ModelFile;
import myrmex.learning.forecast.Baselines;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.RecursiveForecaster;
import org.jspecify.annotations.Nullable;

/** A stored round of a {@link ForecasterTraining}, of any format version. */
public sealed interface TrainingCheckpoint {
  /** How a round is stored. */
  ModelFile<TrainingCheckpoint> FILE =
      new ModelFile<>(
          version -> version == 1 ? OneStepRound.class : State.class,
          FormatVersion.FORECASTER,
          "forecast with --overwrite");

  /** How format version 1 also stored each network alone. */
  ModelFile<OneStepNetwork> NETWORK_FILE =
      new ModelFile<>(OneStepNetwork.class, FormatVersion.FORECASTER, FILE.command());

  /** In the current form. */
  State state();

  /**
   * What is finished.
   *
   * @param fingerprint of the curves and the clusters that it was trained for
   * @param networks by the name of their training set
   * @param lstm of a checkpoint of format version 1, which the shared network is to start from
   */
  record State(
      String fingerprint,
      int rounds,
      Map<String, TrainedNetwork> networks,
      @Nullable Baselines baselines,
      @Nullable Lstm lstm)
      implements SearchState, TrainingCheckpoint {
    @Override
    public State state() {
      return this;
    }
  }

  /** A round of format version 1. */
  record OneStepRound(String fingerprint, int rounds, Map<String, OneStepNetwork> networks)
      implements TrainingCheckpoint {
    @Override
    public State state() {
      return Objects.requireNonNull(networks.get(ForecasterTraining.SHARED)).state();
    }
  }

  /** A finished network of format version 1. */
  record OneStepNetwork(Result result, RecursiveForecaster.@Nullable Calibration calibration)
      implements TrainingCheckpoint {
    /** The network and its learning curve. */
    public record Result(Lstm network, double[] errors, int bestEpoch) {}

    @Override
    public State state() {
      return new State("", 0, Map.of(), null, result.network());
    }
  }
}
