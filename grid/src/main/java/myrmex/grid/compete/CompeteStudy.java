package myrmex.grid.compete;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.grid.dag.Dag;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Site;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Question;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;
import org.jspecify.annotations.Nullable;

/**
 * Central, coordinated and competing schedulers, over rising loads.
 *
 * @param workflow that of every request; without one, each has a synthetic one of its own
 */
public record CompeteStudy(Scenario scenario, @Nullable Dag workflow) implements Study {
  static final Setting LOAD = Setting.number("load", 0.01, 2).list();
  static final Setting SCHEDULERS = Setting.count("schedulers", 2, 64).list();
  static final Setting REQUESTS = Setting.count("requests", 1, 100_000);
  static final Setting TASKS = Setting.count("tasks_per_request", 1, 10_000);
  static final Setting TASK_SECONDS = Setting.number("task_s", 0.001, 1e6);
  static final Setting DATA = Setting.number("data_mb", 0, 1e6);
  static final Setting MATCH = Setting.number("match_s", 1e-6, 1000).list();
  static final Setting MESSAGE = Setting.number("message_s", 0, 1000);
  static final Setting HANDLING = Setting.number("handling_s", 0, 1000);
  public static final List<Setting> SETTINGS =
      Stream.concat(
              Site.SETTINGS.stream(),
              Stream.of(
                  LOAD,
                  SCHEDULERS,
                  REQUESTS,
                  TASKS,
                  TASK_SECONDS,
                  DATA,
                  MATCH,
                  MESSAGE,
                  HANDLING,
                  GeneticMatcher.POPULATION,
                  GeneticMatcher.GENERATIONS))
          .toList();
  private static final int MOST_TASKS = 500_000;

  public CompeteStudy {
    if (workflow != null && workflow.matrixColumns() > 0) {
      throw new BadInputException(
          "a cost matrix has resources of its own; grid compete needs a DAX or WfFormat workflow.");
    }
    long tasks =
        (long) scenario.count(REQUESTS)
            * (workflow == null ? scenario.count(TASKS) : workflow.size());
    if (tasks > MOST_TASKS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the requests have %,d tasks together, and the limit is %,d; lower requests in a --scenario.",
              tasks,
              MOST_TASKS));
    }
  }

  @Override
  public List<Measurement> repeat(long seed, Runnable progress) {
    List<Resource> elements = Site.of(scenario, seed);
    List<Dag> dags =
        IntStream.range(0, scenario.count(REQUESTS))
            .mapToObj(number -> dagOf(number, seed))
            .toList();
    Workload workload = Workload.of(dags, elements, new Draws(seed, "arrivals", 0));
    List<Team> teams = Team.all(scenario.list(SCHEDULERS).stream().map(Double::intValue).toList());
    List<Measurement> measurements = new ArrayList<>();
    for (double match : scenario.list(MATCH)) {
      Timing timing = new Timing(match, scenario.number(MESSAGE), scenario.number(HANDLING));
      for (double load : scenario.list(LOAD)) {
        for (Team team : teams) {
          progress.run();
          measurements.add(
              new Contest(elements, team, timing, matcherOf(team, seed))
                  .run(workload, load)
                  .under(MATCH.name(), match)
                  .under(LOAD.name(), load));
        }
      }
    }
    return measurements;
  }

  private Dag dagOf(int request, long seed) {
    return workflow != null
        ? workflow
        : SyntheticDag.of(
            scenario.count(TASKS),
            scenario.number(TASK_SECONDS),
            1e6 * scenario.number(DATA),
            new Draws(seed, "request", request));
  }

  private Matcher matcherOf(Team team, long seed) {
    return team.genetic()
        ? new GeneticMatcher(
            scenario.count(GeneticMatcher.POPULATION),
            scenario.count(GeneticMatcher.GENERATIONS),
            scenario.count(Site.RESOURCES),
            new Draws(seed, "genetic", 0))
        : new GreedyMatcher();
  }

  @Override
  public Question question() {
    return new Question(Team.COMPETE, true, "response_s", false, List.of("central", "coordinated"));
  }
}
