package myrmex.learning.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.SplittableRandom;
import myrmex.learning.plan.Hindsight;
import myrmex.learning.plan.Option;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.plan.Prospect;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Job;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Thermostat;

/**
 * Runs an episode under a plan or the agent, and turns it into transitions. Afterwards it is known
 * what each alternative would have cost, so no random exploration is needed.
 */
final class Recorder implements Controller, SleepEpisode.Listener {
  private static final int MOST_PLACEMENTS = 6000;
  private static final int POOL_SAMPLES = 12_000;
  private static final int MOST_MOVES = 2000;

  /** A job that holds servers for so long in all is always recorded, and others in proportion. */
  private static final double ALWAYS_RECORDED_S = 120 * 3600;

  /** A server that a part could have gone to. */
  private record Alternative(
      PlacementInputs inputs, float[] state, Option actual, Job job, int timeS, double load) {}

  /** An episode's outcome, and what it teaches. */
  record Recording(Outcome outcome, List<Experience> experience) {}

  private final Controller policy;
  private final Replay replay;
  private final SplittableRandom random;
  private final PlacementCosts costs;
  private final Placer placer;
  private final Thermostat thermostat;
  private final Hindsight hindsight;
  private final PoolRecorder pool;
  private final List<Alternative> alternatives = new ArrayList<>();
  private final List<SupplyChoice> supply = new ArrayList<>();

  private Recorder(Controller policy, SleepPolicy learner, Site site, Replay replay, long seed) {
    this.policy = policy;
    this.replay = replay;
    this.random = new SplittableRandom(seed);
    this.costs = new PlacementCosts(site, learner.heat().hotSpotW(), learner.agent().tactic());
    this.placer = new Placer(learner.agent(), costs, new PoolValues(site, costs, learner.waitW()));
    this.thermostat = new Thermostat(site, learner.heat(), replay);
    this.hindsight = new Hindsight(replay.arrivals());
    this.pool = new PoolRecorder(replay.outlook());
  }

  /** The transitions are for the learner's networks, whichever policy runs. */
  static Recording run(
      Controller policy, SleepPolicy learner, Site site, Replay replay, long seed) {
    Recorder recorder = new Recorder(policy, learner, site, replay, seed);
    Outcome outcome = SleepEpisode.run(site, replay.arrivals(), recorder, recorder);
    List<Experience> experience = new ArrayList<>();
    recorder
        .some(recorder.alternatives, MOST_PLACEMENTS)
        .forEach(each -> experience.add(recorder.valued(each)));
    experience.addAll(recorder.pool.sample(site, recorder.costs, POOL_SAMPLES, recorder.random));
    experience.addAll(recorder.some(SupplyChoice.withHindsight(recorder.supply), MOST_MOVES));
    return new Recording(outcome, experience);
  }

  private <T> List<T> some(List<T> all, int most) {
    Collections.shuffle(all, new Random(random.nextLong()));
    return all.subList(0, Math.min(most, all.size()));
  }

  private Experience valued(Alternative alternative) {
    Job job = alternative.job();
    Prospect met = hindsight.of(alternative.timeS(), job.seconds(), alternative.load());
    return new Experience(
        Decision.PLACEMENT,
        alternative.state(),
        (float) alternative.inputs().actual(alternative.actual(), met),
        null);
  }

  /** Records the choice for a job's first part, or for its last. */
  @Override
  public void place(Servers servers, Run run) {
    Job job = run.job();
    int all = servers.site().coresPerServer();
    int rest = job.cores() % all;
    int parts = servers.site().serversFor(job.cores());
    if (servers.nowS() >= 0
        && random.nextDouble() * ALWAYS_RECORDED_S < (double) parts * job.seconds()) {
      int cores =
          Math.min(servers.mostFreeCores(), rest > 0 && random.nextInt(parts) == 0 ? rest : all);
      PlacementInputs inputs = new PlacementInputs(servers, costs, job, cores);
      double load = job.logged().request().utilisation() * cores / all;
      List<Placer.Candidate> candidates =
          placer.candidates(
              servers, run, cores, AgentController.demand(servers, replay.outlook()), inputs);
      for (Placer.Candidate candidate : candidates) {
        Option option = candidate.option();
        alternatives.add(
            new Alternative(
                inputs,
                inputs.encode(option),
                Option.actual(servers, option.server(), cores),
                job,
                servers.nowS(),
                load));
      }
    }
    policy.place(servers, run);
  }

  @Override
  public void react(Servers servers) {
    policy.react(servers);
  }

  @Override
  public void tick(Servers servers) {
    pool.tick(servers);
    policy.tick(servers);
  }

  @Override
  public OptionalDouble supplyOffsetC(Servers servers) {
    supply.add(
        new SupplyChoice(
            servers, thermostat.step(servers), replay.outlook().forecast(servers.nowS())));
    return policy.supplyOffsetC(servers);
  }

  @Override
  public void placed(Servers servers, Run run) {
    pool.placed(servers, run);
  }

  @Override
  public void ended(Servers servers, Run run) {
    pool.ended(servers, run);
  }

  @Override
  public void step(Servers servers) {
    hindsight.step(servers);
  }
}
