package myrmex.learning.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import myrmex.core.task.ThreadRunner;
import myrmex.learning.allocator.ReplayBuffer;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Sites;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Tally;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One short training, judged on days that it never saw. */
class AgentTest {
  private static final Study UNSEEN = Sites.study(10, 2);
  private static final Map<Integer, List<Experience>> EPISODES = new HashMap<>();
  private static AgentTraining.State trained;
  private static SleepPolicy policy;
  private static Site site;
  private static Replay replay;

  private static final class InMemory implements ReplayBuffer<Experience> {
    @Override
    public void put(int episode, List<Experience> transitions) {
      EPISODES.put(episode, transitions);
    }

    @Override
    public List<Experience> get(int episode) {
      return EPISODES.get(episode);
    }
  }

  @BeforeAll
  static void train() throws Exception {
    AgentTraining training =
        new AgentTraining(
            Sites.study(10, 1),
            new TrainingSettings(2, 2, 250, 1),
            /* plans= */ true,
            ThreadRunner.onAllCores(),
            round ->
                round.learn(
                    List.of(round.run(0, new InMemory()), round.run(1, new InMemory())),
                    new InMemory()));
    trained = training.round(training.round(training.start(Optional.empty()), 0), 0);
    policy = training.finish(trained);
    site = trained.rules().prepare(UNSEEN.site());
    replay = UNSEEN.replay(1, trained.rules().forecast());
  }

  private static double cost(Tally tally) {
    return new Prices(trained.rules().heat().hotSpotW(), policy.waitW()).costKwh(tally);
  }

  @Test
  void itCostsLessThanUntrainedAndThanTheTunedTimeout() {
    double own = cost(policy.run(site, replay).total());
    assertThat(own).isLessThan(cost(policy.with(Agent.untrained(1)).run(site, replay).total()));
    assertThat(own)
        .isLessThan(
            cost(
                trained
                    .rules()
                    .run(trained.rules().chosen().get(0), site, replay, SleepEpisode.Listener.NONE)
                    .total()));
  }

  @Test
  void itKeepsToTheLimitsOnWaitsAndHeat() {
    Tally own = policy.run(site, replay).total();
    assertThat(own.meanAddedWaitS()).isBetween(1.0, 60.0);
    assertThat(own.hotSpotHours()).isLessThanOrEqualTo(replay.baseline().total().hotSpotHours());
  }

  @Test
  void aHigherPriceOfWaitingBuysShorterWaitsWithEnergy() {
    Tally cheap = policy.at(150).run(site, replay).total();
    Tally dear = policy.at(30_000).run(site, replay).total();
    assertThat(dear.meanAddedWaitS()).isLessThan(cheap.meanAddedWaitS() / 2);
    assertThat(dear.energyKwh()).isGreaterThan(cheap.energyKwh());
  }

  @Test
  void transitionsOfEveryDecisionComeBackFromTheirRows() {
    List<Experience> written = EPISODES.get(0);
    List<Experience> read = new ArrayList<>();
    Consumer<double[]> sink = Experience.assembling(read);
    written.forEach(each -> each.rows(0).forEach(sink));
    assertThat(written).extracting(Experience::decision).contains(Decision.values());
    for (int i = 0; i < written.size(); i += 37) {
      assertThat(read.get(i)).usingRecursiveComparison().isEqualTo(written.get(i));
    }
    assertThat(read).hasSameSizeAs(written);
  }

  @Test
  void thePriceOfWaitingLiesBetweenTheTwoThatEncloseTheAim() {
    List<Tally> runs =
        List.of(90, 80, 20, 40, 20, 10, 5).stream()
            .map(waitS -> new Tally(1, 1, 0, 1, waitS, waitS))
            .toList();
    assertThat(WaitCalibration.priceFor(runs, 30)).isCloseTo(4050 * Math.sqrt(3), within(1e-6));
    assertThat(WaitCalibration.priceFor(runs, 100)).isEqualTo(150);
    assertThat(WaitCalibration.priceFor(runs, 1)).isEqualTo(109_350);
  }
}
