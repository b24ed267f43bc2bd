package myrmex.learning.agent;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import myrmex.colony.Mechanism;
import myrmex.learning.allocator.ReplayBuffer;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.learning.plan.PlanColony;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Tally;
import myrmex.learning.sleep.Thermostat;
import myrmex.learning.sleep.TunedRules;

/**
 * One round of training: episodes, which may run in parallel, and then one learning step.
 *
 * @param number from 0
 * @param policy as the round before left it
 * @param planned whether its episodes follow the colony's plans, and not the policy
 */
public record AgentRound(
    Study study,
    TunedRules rules,
    TrainingSettings settings,
    int number,
    SleepPolicy policy,
    boolean planned)
    implements Serializable {
  private static final int GENERATIONS = 3;
  private static final int VALIDATION_EPISODES = 2;

  /**
   * What an episode found besides its transitions: its reward, and the price of heat that suited
   * it.
   */
  public record Episode(double reward, double hotSpotW) implements Serializable {}

  /** What a round gives. */
  public record Result(SleepPolicy policy, TrainingState.Point point) implements Serializable {}

  /** Runs the episode of this index, and stores its transitions. */
  public Episode run(int index, ReplayBuffer<Experience> buffer) throws IOException {
    int episode = number * settings.episodes() + index;
    long seed = settings.seedOf(episode);
    Site site = rules.prepare(study.site());
    Replay replay = study.replay(seed, rules.forecast());
    if (planned) {
      PlanColony colony =
          new PlanColony(site, rules, policy.heat(), replay, EnumSet.allOf(Mechanism.class));
      PlanColony.Result best = colony.search(GENERATIONS, seed);
      Recorder.Recording recording =
          Recorder.run(colony.follower(best.plan()), policy, site, replay, seed);
      buffer.put(episode, recording.experience());
      return new Episode(reward(recording.outcome().total()), policy.heat().hotSpotW());
    }
    AgentController controller = policy.start(site, replay);
    Recorder.Recording recording = Recorder.run(controller, policy, site, replay, seed);
    buffer.put(episode, recording.experience());
    return new Episode(
        reward(recording.outcome().total()), controller.thermostat().settled().hotSpotW());
  }

  /** Learns from the latest episodes, once this round's have run. */
  public Result learn(List<Episode> episodes, ReplayBuffer<Experience> buffer) throws IOException {
    int end = (number + 1) * settings.episodes();
    List<Experience> replay = new ArrayList<>();
    for (int episode = Math.max(0, end - TrainingSettings.REPLAYED_EPISODES);
        episode < end;
        episode++) {
      replay.addAll(buffer.get(episode));
    }
    AgentLearning.Result learned =
        AgentLearning.run(
            policy.agent(),
            replay,
            settings.steps(),
            settings.learningRate(number),
            settings.seedOf(number));
    double hotSpotW = episodes.stream().mapToDouble(Episode::hotSpotW).average().orElseThrow();
    SleepPolicy next =
        new SleepPolicy(
            learned.agent(),
            new Thermostat.Price(hotSpotW, policy.heat().swingHours()),
            policy.waitW());
    return new Result(
        next,
        new TrainingState.Point(
            replay.size(),
            learned.loss(),
            episodes.stream().mapToDouble(Episode::reward).average().orElseThrow(),
            validate(next)));
  }

  /** A policy's reward on arrivals that are the same in every round. */
  double validate(SleepPolicy candidate) {
    Site site = rules.prepare(study.site());
    Tally total = Tally.ZERO;
    for (int episode = 1; episode <= VALIDATION_EPISODES; episode++) {
      total =
          total.plus(
              candidate
                  .run(site, study.replay(settings.seedOf(-episode), rules.forecast()))
                  .total());
    }
    return reward(total);
  }

  private double reward(Tally tally) {
    return new Prices(rules.heat().hotSpotW(), policy.waitW()).reward(tally, study.site());
  }
}
