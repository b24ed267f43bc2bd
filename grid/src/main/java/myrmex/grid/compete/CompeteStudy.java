package myrmex.grid.compete;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import myrmex.core.event.RandomStream;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Site;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.Measurement;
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
  public List<Measurement> repeat(long seed) {
    List<Resource> elements = Site.of(scenario, seed);
    List<Dag> dags =
        IntStream.range(0, scenario.count(REQUESTS))
            .mapToObj(number -> dagOf(number, seed))
            .toList();
    Workload workload = Workload.of(dags, elements, new RandomStream(seed, "arrivals", 0));
    List<CompetePolicy> policies =
        CompetePolicy.all(scenario.list(SCHEDULERS).stream().map(Double::intValue).toList());
    List<Measurement> measurements = new ArrayList<>();
    for (double match : scenario.list(MATCH)) {
      Overheads overheads =
          new Overheads(match, scenario.number(MESSAGE), scenario.number(HANDLING));
      for (double load : scenario.list(LOAD)) {
        for (CompetePolicy policy : policies) {
          measurements.add(
              new CompeteRun(elements, policy, overheads, matcherOf(policy, seed))
                  .run(workload, load)
                  .under(MATCH, match)
                  .under(LOAD, load));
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
            new RandomStream(seed, "request", request));
  }

  private Matcher matcherOf(CompetePolicy policy, long seed) {
    return policy.genetic()
        ? new GeneticMatcher(
            scenario.count(GeneticMatcher.POPULATION),
            scenario.count(GeneticMatcher.GENERATIONS),
            scenario.count(Site.RESOURCES),
            new RandomStream(seed, "genetic", 0))
        : new GreedyMatcher();
  }

  @Override
  public Hypothesis hypothesis() {
    return new Hypothesis(
        CompetePolicy.COMPETE,
        true,
        CompeteMetric.RESPONSE_S,
        false,
        List.of("central", "coordinated"));
  }
}
