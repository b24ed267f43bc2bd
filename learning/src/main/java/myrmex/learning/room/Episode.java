package myrmex.learning.room;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Simulates a room for some days under one policy. A job starts as soon as the room has enough free
 * cores, in order of arrival, and a later one passes one that does not fit. It is split into parts,
 * each as large as the emptiest server allows.
 */
public final class Episode {
  /** Observes an episode. Unlike a policy, it sees each job's true length and utilisation. */
  public interface Listener {
    /** Before the placement takes its cores. */
    default void beforePlacement(Room room, Placement placement) {}

    /** After the room has run this step. */
    default void afterStep(Room room, int step) {}
  }

  private final Room room;
  private final Policy policy;
  private final Listener listener;
  private final MetricsCollector metrics;

  private Episode(Scenario scenario, Policy policy, Listener listener) {
    this.room = new Room(scenario);
    this.policy = policy;
    this.listener = listener;
    this.metrics = new MetricsCollector(room);
  }

  /** One seed gives the same arrivals under every policy. */
  public static EpisodeResult run(Scenario scenario, long seed, Policy policy) {
    return run(scenario, Arrival.draw(scenario, seed), policy, new Listener() {});
  }

  /**
   * Runs these arrivals, which are in order.
   *
   * @throws IllegalStateException if the policy chooses a server without room
   */
  public static EpisodeResult run(
      Scenario scenario, List<Arrival> arrivals, Policy policy, Listener listener) {
    return new Episode(scenario, policy, listener)
        .simulate(new ArrayDeque<>(arrivals), scenario.steps());
  }

  private EpisodeResult simulate(Deque<Arrival> future, int steps) {
    Deque<Arrival> waiting = new ArrayDeque<>();
    for (int step = -Arrival.WARM_UP_STEPS; step < steps; step++) {
      room.release(step);
      while (!future.isEmpty() && future.getFirst().step() <= step) {
        waiting.add(future.removeFirst());
      }
      for (int left = waiting.size(); left > 0; left--) {
        Arrival arrival = waiting.removeFirst();
        if (arrival.job().cores() <= room.freeCores()) {
          start(arrival, step);
        } else {
          waiting.add(arrival);
        }
      }
      room.advance(step);
      listener.afterStep(room, step);
      if (step >= 0) {
        metrics.step();
      }
    }
    waiting.forEach(arrival -> metrics.waited(arrival, steps));
    return metrics.result();
  }

  private void start(Arrival arrival, int step) {
    int parts = 0;
    for (int left = arrival.job().cores(); left > 0; parts++) {
      JobPart part =
          new JobPart(
              Math.min(left, room.mostFreeCores()),
              arrival.job().cores(),
              arrival.job().expectedUtilisation());
      Placement placement = new Placement(arrival, part, policy.choose(room, part), step);
      listener.beforePlacement(room, placement);
      room.place(placement);
      left -= part.cores();
    }
    metrics.started(arrival, step, parts);
  }
}
