package myrmex.learning.allocator;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.learning.room.Arrival;
import myrmex.learning.room.Episode;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Part;
import myrmex.learning.room.Placement;
import myrmex.learning.room.Policy;
import myrmex.learning.room.Room;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;

/**
 * An episode in which the network sometimes places at random, and which is turned into transitions.
 */
public final class Rollout {
  /**
   * A placement of so many steps is always recorded, and a shorter one in proportion: long ones
   * decide the reward.
   */
  private static final double SURE_STEPS = 144;

  private static final int MOST_TRANSITIONS = 10_000;

  private final Chooser chooser;
  private final SplittableRandom random;
  private final List<Open> open = new ArrayList<>();
  private final List<Transition> transitions = new ArrayList<>();
  private final EpisodeResult result;
  private int closed;

  /** A recorded placement that still runs. */
  private static final class Open {
    private final Placement placement;
    private Transition draft;
    private double laterWork;
    private double rewards;
    private int steps;

    Open(Placement placement, float[] state) {
      this.placement = placement;
      this.draft = new Transition(state, 0, List.of(), null, null);
    }
  }

  /** Runs the episode. The share {@code exploration} of the parts goes to a random server. */
  public Rollout(Scenario scenario, QNetwork network, double exploration, long seed) {
    this.chooser = new Chooser(network);
    this.random = new SplittableRandom(seed).split();
    Policy atRandom = Rule.RANDOM.start(scenario, seed);
    Policy exploring =
        (room, part) -> {
          int best = chooser.choose(room, part);
          return random.nextDouble() < exploration ? atRandom.choose(room, part) : best;
        };
    this.result = Episode.run(scenario, Arrival.draw(scenario, seed), exploring, new Recorder());
    open.forEach(this::close);
  }

  public EpisodeResult result() {
    return result;
  }

  /** A fair sample of them, if there were very many. */
  public List<Transition> transitions() {
    return transitions;
  }

  private void close(Open done) {
    Transition draft = done.draft;
    Transition whole =
        new Transition(
            draft.state(),
            (float) (done.rewards / done.steps),
            draft.others(),
            draft.taken(),
            draft.freed());
    int place = ++closed <= MOST_TRANSITIONS ? transitions.size() : random.nextInt(closed);
    if (place == transitions.size() && place < MOST_TRANSITIONS) {
      transitions.add(whole);
    } else if (place < MOST_TRANSITIONS) {
      transitions.set(place, whole);
    }
  }

  private final class Recorder implements Episode.Watcher {
    /** Each running placement keeps one of the later ones, drawn in proportion to their work. */
    @Override
    public void placing(Room room, Placement placement) {
      Part part = placement.part();
      Senses senses = chooser.sensesOf(room);
      double typicalCost = room.margins().typical(part);
      double work = (double) part.cores() * placement.steps();
      for (Open earlier : open) {
        earlier.laterWork += work;
        if (random.nextDouble() * earlier.laterWork < work) {
          int server = earlier.placement.server();
          boolean wouldFit =
              room.freeCores(server) + earlier.placement.part().cores() >= part.cores();
          earlier.draft =
              new Transition(
                  earlier.draft.state(),
                  0,
                  chooser.best().stream()
                      .filter(choice -> choice.server() != server)
                      .map(Chooser.Choice::state)
                      .toList(),
                  room.fits(server, part)
                      ? senses.describe(server, room.server(server), part, typicalCost)
                      : null,
                  wouldFit
                      ? senses.describe(server, room.without(earlier.placement), part, typicalCost)
                      : null);
        }
      }
      if (random.nextDouble() * SURE_STEPS < placement.steps()) {
        open.add(
            new Open(
                placement,
                senses.describe(
                    placement.server(), room.server(placement.server()), part, typicalCost)));
      }
    }

    @Override
    public void stepped(Room room, int step) {
      Senses senses = chooser.sensesOf(room);
      for (Open running : open) {
        running.rewards += senses.value(room.margins().excess(running.placement));
        running.steps++;
        if (running.placement.end() == step + 1) {
          close(running);
        }
      }
      open.removeIf(running -> running.placement.end() == step + 1);
    }
  }
}
