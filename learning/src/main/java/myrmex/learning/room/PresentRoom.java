package myrmex.learning.room;

import java.util.ArrayList;
import java.util.List;

/**
 * Asks a policy for a room that is always on where one job goes, given the servers' present state.
 */
public final class PresentRoom {
  /** So many steps bring the servers near their steady state. */
  private static final int SETTLING_STEPS = 36;

  private PresentRoom() {}

  /**
   * The parts of the scenario's first job, for which the room has enough free cores.
   *
   * @param states one for each of the room's servers
   */
  public static List<Placement> place(Scenario scenario, List<ServerNow> states, Policy policy) {
    Room room = new Room(scenario);
    int all = scenario.size().coresPerServer();
    for (int server = 0; server < states.size(); server++) {
      int held = all - states.get(server).freeCores();
      if (held > 0) {
        float used = (float) states.get(server).utilisation(all);
        Arrival running = new Arrival(new JobRequest(0, 0, 1, held, used, used), 0, 1);
        room.place(new Placement(running, new JobPart(held, held, used), server, 0));
      }
    }
    for (int step = 0; step < SETTLING_STEPS; step++) {
      room.advance(0);
    }
    JobRequest job = scenario.jobs().get(0);
    List<Placement> parts = new ArrayList<>();
    for (int left = job.cores(); left > 0; ) {
      JobPart part =
          new JobPart(Math.min(left, room.mostFreeCores()), job.cores(), job.expectedUtilisation());
      parts.add(
          new Placement(new Arrival(job, 0, job.steps()), part, policy.choose(room, part), 0));
      room.place(parts.get(parts.size() - 1));
      left -= part.cores();
    }
    return parts;
  }
}
