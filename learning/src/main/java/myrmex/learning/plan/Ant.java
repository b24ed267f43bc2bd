package myrmex.learning.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import myrmex.learning.sleep.Arrivals;
import myrmex.learning.sleep.Assumptions.Figure;
import myrmex.learning.sleep.Choices;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Job;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;

/**
 * Builds a plan, by giving each part the server that costs least with hindsight. It walks through
 * the episode in a room whose servers wake at once, since a plan wakes them in time.
 */
final class Ant implements Controller {
  private final PlacementCosts costs;
  private final Hindsight hindsight;
  private final boolean elastic;
  private final Arrivals real;
  private final List<Job> walk;
  private final List<List<Run.Part>> parts;
  private final double wakeJ;
  private final int patienceS;
  private int best;
  private double leastJ;

  /**
   * Prepares a walk.
   *
   * @param elastic whether rents follow the fullness of the room
   * @param backward whether it goes from the end of the episode to its start
   */
  Ant(
      Site site,
      Arrivals real,
      PlacementCosts costs,
      Hindsight hindsight,
      boolean elastic,
      boolean backward) {
    this.costs = costs;
    this.hindsight = hindsight;
    this.elastic = elastic;
    this.real = real;
    this.wakeJ = costs.cycleJ() + costs.idleW() * site.assumed().wakeS();
    this.patienceS = (int) (wakeJ / costs.idleW());
    this.parts = new ArrayList<>(Collections.nCopies(real.jobs().size(), List.of()));
    this.walk = new ArrayList<>();
    for (Job job : real.jobs()) {
      int seconds = Math.min(job.seconds(), real.endS() - job.dueS());
      int fromS = backward ? real.endS() - Arrivals.WARM_UP_S - (job.dueS() + seconds) : job.dueS();
      if (seconds > 0) {
        walk.add(new Job(job.number(), job.logged(), fromS, fromS, seconds));
      }
    }
    walk.sort(Comparator.comparingInt(Job::dueS));
  }

  Plan walk(Site site) {
    SleepEpisode.run(
        site.assuming(Figure.WAKE_S, 0)
            .assuming(Figure.SUSPEND_S, 0)
            .assuming(Figure.CPU_LIMIT_C, Double.MAX_VALUE),
        new Arrivals(walk, real.days(), real.firstDay(), real.periodDays(), real.startDay()),
        this);
    return new Plan(real, parts);
  }

  @Override
  public void place(Servers servers, Run run) {
    Controller.inParts(servers, run, cores -> choose(servers, run.job(), cores));
    parts.set(run.job().number(), run.parts());
  }

  private int choose(Servers servers, Job job, int cores) {
    double load = job.logged().request().utilisation() * cores / servers.site().coresPerServer();
    Prospect met = hindsight.of(real.jobs().get(job.number()).dueS(), job.seconds(), load);
    Prospect prospect =
        elastic
            ? met
            : new Prospect(met.seconds(), load, met.offsetC(), PlacementCosts.USUAL_FULLNESS);
    best = -1;
    Shortlist.offer(
        servers,
        cores,
        server -> {
          double joules =
              costs.joules(Option.actual(servers, server, cores), prospect)
                  + (servers.asleep().get(server) ? wakeJ : 0);
          if (best < 0 || joules < leastJ) {
            best = server;
            leastJ = joules;
          }
        });
    return best;
  }

  @Override
  public void tick(Servers servers) {
    Choices.sleepDownTo(servers, 0, patienceS);
  }
}
