package myrmex.learning.allocator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.Termination;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.room.Episode;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.Metric;
import myrmex.learning.room.Policy;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Rooms;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import org.junit.jupiter.api.Test;

class AllocatorTest {
  private static final Scenario SMALL = Rooms.mixed(new RoomSize(2, 12, 8), 0.6, 8);

  private static float[] state(float greedyValue, float other) {
    float[] state = new float[Features.NAMES.size()];
    state[Features.GREEDY_VALUE] = greedyValue;
    state[1] = other;
    return state;
  }

  /** Adds the second input, times a weight, to the first. */
  private static QNetwork adding(float weight) {
    float[][] weights = new float[Features.NAMES.size()][1];
    weights[1][0] = weight;
    return new QNetwork(List.of(new Lstm.Layer(weights, new float[1])));
  }

  private static double reward(Scenario scenario, Supplier<Policy> policy) {
    return LongStream.range(100, 105)
        .mapToDouble(seed -> Episode.run(scenario, seed, policy.get()).get(Metric.REWARD))
        .average()
        .orElseThrow();
  }

  private record InMemory(Map<Integer, List<Transition>> episodes)
      implements ReplayBuffer<Transition> {
    @Override
    public void put(int episode, List<Transition> transitions) {
      episodes.put(episode, transitions);
    }

    @Override
    public List<Transition> get(int episode) {
      return episodes.get(episode);
    }
  }

  private static TrainingState train(TrainingSettings settings) throws Exception {
    ReplayBuffer<Transition> buffer = new InMemory(new HashMap<>());
    AllocatorTraining.RoundRunner inTurn =
        round -> {
          List<Double> rewards = new ArrayList<>();
          for (int index = 0; index < settings.episodes(); index++) {
            rewards.add(round.rollOut(index, buffer));
          }
          return round.learn(rewards, buffer);
        };
    return new AllocatorTraining(SMALL, settings, inTurn)
        .run(Termination.afterRounds(settings.rounds()), Checkpoints.none());
  }

  @Test
  void theFirstOfTheBestRoundsIsKeptUnlessTheScenarioChanges() throws IOException {
    AllocatorTraining training =
        new AllocatorTraining(SMALL, TrainingSettings.DEFAULT, round -> null);
    TrainingState state = training.start(Optional.empty());
    List<QNetwork> networks = List.of(adding(0), adding(1), adding(2), adding(3));
    double[] rewards = {-3, -1, -1, -2};
    for (int round = 0; round < rewards.length; round++) {
      state = state.after(new TrainingRound.Outcome(networks.get(round), 0, 0, 0, rewards[round]));
    }
    assertThat(state.bestRound()).isEqualTo(1);
    assertThat(state.best()).isSameAs(networks.get(1));
    assertThat(state.latest()).isSameAs(networks.get(3));
    assertThat(training.start(Optional.of(state))).isSameAs(state);
    AllocatorTraining other =
        new AllocatorTraining(
            Rooms.mixed(SMALL.size(), 0.5, 8), TrainingSettings.DEFAULT, round -> null);
    assertThat(other.start(Optional.of(state)).rounds()).isZero();
  }

  @Test
  void anUntrainedNetworkIsTheGreedyRule() {
    Scenario scenario = Rooms.mixed(SMALL.size(), 0.6, 8);
    assertThat(reward(scenario, QNetwork.untrained(1)::policy))
        .isCloseTo(reward(scenario, () -> Rule.GREEDY.start(scenario, 1)), within(1e-6));
  }

  /** The greedy rule gives idle jobs the coolest servers, which busy ones then lack. */
  @Test
  void trainingBeatsTheGreedyRuleAndCarriesOverToALargerRoom() throws Exception {
    QNetwork network = train(new TrainingSettings(5, 3, 200, 1)).latest();
    for (Scenario scenario : List.of(SMALL, Rooms.mixed(new RoomSize(5, 20, 8), 0.6, 8))) {
      assertThat(reward(scenario, network::policy))
          .isGreaterThan(reward(scenario, () -> Rule.GREEDY.start(scenario, 1)) + 0.5);
    }
  }

  @Test
  void oneNetworkPicksTheLaterServerAndTheOtherValuesIt() {
    Transition transition =
        new Transition(state(0, 0), 0, List.of(state(1, 1), state(3, -5)), null, state(4, 2));
    assertThat(transition.laterValueChange(adding(0), adding(0))).isEqualTo(3 - 4);
    assertThat(transition.laterValueChange(adding(0), adding(1))).isEqualTo(-2 - 6);
    assertThat(transition.laterValueChange(adding(1), adding(0))).isEqualTo(1 - 4);
    assertThat(transition.laterValueChange(adding(-1), adding(1))).isZero();
  }

  @Test
  void weightsComeBackFromDeepLearning4jInTheirPlaces() {
    List<Transition> replay = List.of(new Transition(state(1, 1), 5, List.of(), null, null));
    QNetwork start = QLearning.run(QNetwork.untrained(3), replay, 5, 0.01, 1).network();
    assertThat(QLearning.run(start, replay, 1, 0, 1).network())
        .usingRecursiveComparison()
        .isEqualTo(start);
    assertThat(QLearning.run(start, replay, 200, 0.01, 1).network().value(state(1, 1)))
        .isCloseTo(5, within(0.1f));
  }

  @Test
  void transitionsSurviveAsRows() {
    List<Transition> written =
        new Rollout(Rooms.mixed(SMALL.size(), 0.6, 2, 8), QNetwork.untrained(1), 0.2, 1)
            .transitions();
    List<Transition> read = new ArrayList<>();
    written.stream()
        .flatMap(transition -> transition.rows(0).stream())
        .forEach(Transition.assembling(read::add));
    assertThat(written)
        .anyMatch(transition -> transition.taken() != null)
        .anyMatch(transition -> transition.taken() == null && transition.freed() != null);
    assertThat(read).usingRecursiveComparison().isEqualTo(written);
  }

  @Test
  void aDayOfWhichTrainingSawAJobIsNotUnseen() throws IOException {
    JobRequest seen = new JobRequest(3, 10, 5, 2, 1, 1);
    JobRequest later = new JobRequest(4, 10, 5, 2, 1, 1);
    JobRequest sameDay = new JobRequest(3, 11, 5, 2, 1, 1);
    Allocator allocator =
        Allocator.trainedIn(Rooms.rack(Rooms.model(20), List.of(seen)), QNetwork.untrained(1));
    assertThat(allocator.unseen(List.of(seen, sameDay, later))).containsExactly(later);
    assertThat(allocator.belongsTo(Rooms.model(20))).isTrue();
    assertThat(allocator.belongsTo(Rooms.model(21))).isFalse();
  }
}
