package myrmex.learning.allocator;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.learning.room.Arrival;
import myrmex.learning.room.Episode;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.JobPart;
import myrmex.learning.room.Placement;
import myrmex.learning.room.Policy;
import myrmex.learning.room.Room;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;

/** An episode under the network's epsilon-greedy policy, recorded as transitions. */
final class Rollout {
  /**
   * Long placements decide the reward. One of this many steps is always recorded, and a shorter one
   * with a probability in proportion to its length.
   */
  private static final double ALWAYS_RECORDED_STEPS = 144;

  private static final int MOST_TRANSITIONS = 10_000;

  private final QPolicy policy;
  private final SplittableRandom random;
  private final List<Pending> pending = new ArrayList<>();
  private final List<Transition> transitions = new ArrayList<>();
  private final EpisodeResult result;
  private int completed;

  /** A recorded placement that still runs. */
  private static final class Pending {
    private final Placement placement;
    private Transition draft;
    private double laterWork;
    private double rewards;
    private int steps;

    Pending(Placement placement, float[] state) {
      this.placement = placement;
      this.draft = new Transition(state, 0, List.of(), null, null);
    }
  }

  /** Runs the episode. Each part goes to a random server with probability epsilon. */
  Rollout(Scenario scenario, QNetwork network, double epsilon, long seed) {
    this.policy = new QPolicy(network);
    this.random = new SplittableRandom(seed).split();
    Policy atRandom = Rule.RANDOM.start(scenario, seed);
    Policy epsilonGreedy =
        (room, part) -> {
          int best = policy.choose(room, part);
          return random.nextDouble() < epsilon ? atRandom.choose(room, part) : best;
        };
    this.result =
        Episode.run(scenario, Arrival.draw(scenario, seed), epsilonGreedy, new Recorder());
    pending.forEach(this::finish);
  }

  EpisodeResult result() {
    return result;
  }

  /** A reservoir sample, if there were more than {@link #MOST_TRANSITIONS}. */
  List<Transition> transitions() {
    return transitions;
  }

  private void finish(Pending done) {
    Transition draft = done.draft;
    Transition transition =
        new Transition(
            draft.state(),
            (float) (done.rewards / done.steps),
            draft.others(),
            draft.taken(),
            draft.freed());
    int place = ++completed <= MOST_TRANSITIONS ? transitions.size() : random.nextInt(completed);
    if (place == transitions.size() && place < MOST_TRANSITIONS) {
      transitions.add(transition);
    } else if (place < MOST_TRANSITIONS) {
      transitions.set(place, transition);
    }
  }

  private final class Recorder implements Episode.Listener {
    /** Each running placement keeps one of the later ones, drawn in proportion to their work. */
    @Override
    public void beforePlacement(Room room, Placement placement) {
      JobPart part = placement.part();
      Features features = policy.featuresOf(room);
      double typicalCost = room.marginalCosts().typical(part);
      double work = (double) part.cores() * placement.steps();
      for (Pending earlier : pending) {
        earlier.laterWork += work;
        if (random.nextDouble() * earlier.laterWork < work) {
          int server = earlier.placement.server();
          boolean wouldFit =
              room.freeCores(server) + earlier.placement.part().cores() >= part.cores();
          earlier.draft =
              new Transition(
                  earlier.draft.state(),
                  0,
                  policy.best().stream()
                      .filter(choice -> choice.server() != server)
                      .map(QPolicy.Choice::state)
                      .toList(),
                  room.fits(server, part)
                      ? features.encode(server, room.server(server), part, typicalCost)
                      : null,
                  wouldFit
                      ? features.encode(server, room.without(earlier.placement), part, typicalCost)
                      : null);
        }
      }
      if (random.nextDouble() * ALWAYS_RECORDED_STEPS < placement.steps()) {
        pending.add(
            new Pending(
                placement,
                features.encode(
                    placement.server(), room.server(placement.server()), part, typicalCost)));
      }
    }

    @Override
    public void afterStep(Room room, int step) {
      Features features = policy.featuresOf(room);
      for (Pending running : pending) {
        running.rewards += features.value(room.marginalCosts().excess(running.placement));
        running.steps++;
        if (running.placement.end() == step + 1) {
          finish(running);
        }
      }
      pending.removeIf(running -> running.placement.end() == step + 1);
    }
  }
}
