package myrmex.learning.room;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Some days of a room under one policy. A job starts as soon as the room has enough free cores, in
 * order of arrival, and a later one passes one that does not fit. It goes in parts of a whole
 * server, or as large as the emptiest server allows.
 */
public final class Episode {
  /** Looks on, with more knowledge than a policy has. */
  public interface Watcher {
    /** Before the placement takes its cores. */
    default void placing(Room room, Placement placement) {}

    /** After the room has run this step. */
    default void stepped(Room room, int step) {}
  }

  private final Room room;
  private final Policy policy;
  private final Watcher watcher;
  private final Meter meter;

  private Episode(Scenario scenario, Policy policy, Watcher watcher) {
    this.room = new Room(scenario);
    this.policy = policy;
    this.watcher = watcher;
    this.meter = new Meter(room);
  }

  /** Every policy meets the same arrivals under one seed. */
  public static EpisodeResult run(Scenario scenario, long seed, Policy policy) {
    return run(scenario, Arrival.draw(scenario, seed), policy, new Watcher() {});
  }

  /**
   * Runs these arrivals, which are in order.
   *
   * @throws IllegalStateException if the policy chooses a server without room
   */
  public static EpisodeResult run(
      Scenario scenario, List<Arrival> arrivals, Policy policy, Watcher watcher) {
    return new Episode(scenario, policy, watcher)
        .play(new ArrayDeque<>(arrivals), scenario.steps());
  }

  private EpisodeResult play(Deque<Arrival> coming, int steps) {
    Deque<Arrival> waiting = new ArrayDeque<>();
    for (int step = -Arrival.WARM_UP_STEPS; step < steps; step++) {
      room.release(step);
      while (!coming.isEmpty() && coming.getFirst().step() <= step) {
        waiting.add(coming.removeFirst());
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
      watcher.stepped(room, step);
      if (step >= 0) {
        meter.step();
      }
    }
    waiting.forEach(arrival -> meter.waited(arrival, steps));
    return meter.result();
  }

  private void start(Arrival arrival, int step) {
    int parts = 0;
    for (int left = arrival.job().cores(); left > 0; parts++) {
      Part part =
          new Part(
              Math.min(left, room.mostFreeCores()),
              arrival.job().cores(),
              arrival.job().expectedUtilisation());
      Placement placement = new Placement(arrival, part, policy.choose(room, part), step);
      watcher.placing(room, placement);
      room.place(placement);
      left -= part.cores();
    }
    meter.started(arrival, step, parts);
  }
}
