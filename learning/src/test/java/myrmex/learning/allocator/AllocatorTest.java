package myrmex.learning.allocator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.room.Episode;
import myrmex.learning.room.Figure;
import myrmex.learning.room.Policy;
import myrmex.learning.room.Request;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Rooms;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import org.junit.jupiter.api.Test;

class AllocatorTest {
  private static final Scenario SMALL = Rooms.mixed(new RoomSize(2, 12, 8), 0.6, 8);

  private static float[] state(float greedyValue, float other) {
    float[] state = new float[Senses.NAMES.size()];
    state[Senses.GREEDY_VALUE] = greedyValue;
    state[1] = other;
    return state;
  }

  /** Adds the second input, times a weight, to the first. */
  private static QNetwork adding(float weight) {
    float[][] weights = new float[Senses.NAMES.size()][1];
    weights[1][0] = weight;
    return new QNetwork(List.of(new Lstm.Layer(weights, new float[1])));
  }

  private static double reward(Scenario scenario, Supplier<Policy> policy) {
    return LongStream.range(100, 105)
        .mapToDouble(seed -> Episode.run(scenario, seed, policy.get()).get(Figure.REWARD))
        .average()
        .orElseThrow();
  }

  @Test
  void anUntrainedNetworkIsTheGreedyRule() {
    Scenario scenario = Rooms.mixed(SMALL.size(), 0.6, 8);
    assertThat(reward(scenario, QNetwork.untrained(1)::policy))
        .isCloseTo(reward(scenario, () -> Rule.GREEDY.start(scenario, 1)), within(1e-6));
  }

  /** The greedy rule gives idle jobs the coolest servers, which busy ones then lack. */
  @Test
  void trainingBeatsTheGreedyRuleAndCarriesOverToALargerRoom() {
    Curriculum curriculum = new Curriculum(5, 3, 200, 1);
    QNetwork network = QNetwork.untrained(1);
    List<Transition> replay = new ArrayList<>();
    for (int round = 0; round < curriculum.rounds(); round++) {
      for (int episode = 3 * round; episode < 3 * round + 3; episode++) {
        replay.addAll(curriculum.rollOut(SMALL, network, episode).transitions());
      }
      network = curriculum.learn(network, replay, round).network();
    }
    for (Scenario scenario : List.of(SMALL, Rooms.mixed(new RoomSize(5, 20, 8), 0.6, 8))) {
      assertThat(reward(scenario, network::policy))
          .isGreaterThan(reward(scenario, () -> Rule.GREEDY.start(scenario, 1)) + 0.5);
    }
  }

  @Test
  void oneNetworkPicksTheLaterServerAndTheOtherValuesIt() {
    Transition transition =
        new Transition(state(0, 0), 0, List.of(state(1, 1), state(3, -5)), null, state(4, 2));
    assertThat(transition.effect(adding(0), adding(0))).isEqualTo(3 - 4);
    assertThat(transition.effect(adding(0), adding(1))).isEqualTo(-2 - 6);
    assertThat(transition.effect(adding(1), adding(0))).isEqualTo(1 - 4);
    assertThat(transition.effect(adding(-1), adding(1))).isZero();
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
    Request seen = new Request(3, 10, 5, 2, 1, 1);
    Request later = new Request(4, 10, 5, 2, 1, 1);
    Request sameDay = new Request(3, 11, 5, 2, 1, 1);
    Allocator allocator =
        Allocator.trainedIn(Rooms.rack(Rooms.model(20), List.of(seen)), QNetwork.untrained(1));
    assertThat(allocator.unseen(List.of(seen, sameDay, later))).containsExactly(later);
    assertThat(allocator.belongsTo(Rooms.model(20))).isTrue();
    assertThat(allocator.belongsTo(Rooms.model(21))).isFalse();
  }
}
