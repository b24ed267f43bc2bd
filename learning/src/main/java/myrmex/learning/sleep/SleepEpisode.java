package myrmex.learning.sleep;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import myrmex.learning.room.Room;

/**
 * Simulates a room under one policy, to the second. As under Slurm, a job gets its cores whether
 * their servers are awake or not, and starts when all are ready. It gets them when it is due, or as
 * soon after as delayed jobs have freed enough. So a policy can only add to a wait: were jobs free
 * to jump ahead, chance changes in the order of a long queue would swamp what it adds.
 */
public final class SleepEpisode {
  /** Observes an episode. Unlike a policy, it may use each job's true length and utilisation. */
  public interface Listener {
    Listener NONE = new Listener() {};

    /** After a run has been given its servers. */
    default void placed(Servers servers, Run run) {}

    /** After a run has left them. */
    default void ended(Servers servers, Run run) {}

    /** At each step of the {@link Heat}, before the supply moves. */
    default void step(Servers servers) {}
  }

  private final Arrivals arrivals;
  private final Controller controller;
  private final Listener listener;
  private final Servers servers;
  private final Meter meter;
  private final WaitingJobs waiting = new WaitingJobs();
  private final PriorityQueue<Run> starting =
      new PriorityQueue<>(Comparator.comparingInt(Run::startS));
  private final PriorityQueue<Run> running =
      new PriorityQueue<>(Comparator.comparingInt(Run::endS));
  private int arrived;

  private SleepEpisode(Site site, Arrivals arrivals, Controller controller, Listener listener) {
    this.arrivals = arrivals;
    this.controller = controller;
    this.listener = listener;
    this.servers = new Servers(site, -Arrivals.WARM_UP_S, 0);
    this.meter = new Meter(servers, arrivals);
  }

  public static Outcome run(Site site, Arrivals arrivals, Controller controller) {
    return run(site, arrivals, controller, Listener.NONE);
  }

  /**
   * Runs an episode.
   *
   * @throws IllegalStateException if the policy chooses a server without room
   */
  public static Outcome run(
      Site site, Arrivals arrivals, Controller controller, Listener listener) {
    return new SleepEpisode(site, arrivals, controller, listener).simulate();
  }

  private Outcome simulate() {
    for (int tickS = -Arrivals.WARM_UP_S; tickS < arrivals.endS(); tickS += Controller.TICK_S) {
      for (int timeS; (timeS = nextEventS()) < tickS; ) {
        servers.advanceTo(timeS);
        handleEvents();
      }
      servers.advanceTo(tickS);
      if (tickS % Heat.STEP_S == 0) {
        step();
      }
      if (nextEventS() == tickS) {
        handleEvents();
      }
      controller.tick(servers);
    }
    for (int timeS; (timeS = nextEventS()) < arrivals.endS(); ) {
      servers.advanceTo(timeS);
      handleEvents();
    }
    servers.advanceTo(arrivals.endS());
    waiting.forEach(meter::neverPlaced);
    arrivals.jobs().stream().skip(arrived).forEach(meter::neverPlaced);
    return meter.outcome();
  }

  private int nextEventS() {
    List<Job> jobs = arrivals.jobs();
    int next = arrived < jobs.size() ? jobs.get(arrived).dueS() : Integer.MAX_VALUE;
    next = starting.isEmpty() ? next : Math.min(next, starting.element().startS());
    return running.isEmpty() ? next : Math.min(next, running.element().endS());
  }

  private void handleEvents() {
    int nowS = servers.nowS();
    while (!running.isEmpty() && running.element().endS() == nowS) {
      Run run = running.remove();
      servers.release(run);
      listener.ended(servers, run);
    }
    List<Job> jobs = arrivals.jobs();
    while (arrived < jobs.size() && jobs.get(arrived).dueS() == nowS) {
      waiting.add(jobs.get(arrived++));
    }
    for (Job job; (job = waiting.next(servers.freeCores())) != null; ) {
      Run run = new Run(job, nowS);
      controller.place(servers, run);
      starting.add(run);
      meter.placed(run);
      listener.placed(servers, run);
    }
    while (!starting.isEmpty() && starting.element().startS() == nowS) {
      Run run = starting.remove();
      running.add(run);
      measure(run);
    }
    controller.react(servers);
  }

  private void measure(Run run) {
    int ageS = run.job().logged().seconds() - (run.endS() - servers.nowS());
    servers.load(
        run,
        servers.site().drift().utilisation(run.job().logged().request(), ageS / Room.STEP_SECONDS));
  }

  private void step() {
    meter.step();
    listener.step(servers);
    controller.supplyOffsetC(servers).ifPresent(servers.heat()::steer);
    if (servers.site().drift().paths().length > 0) {
      running.forEach(this::measure);
    }
    servers.heat().step();
  }
}
