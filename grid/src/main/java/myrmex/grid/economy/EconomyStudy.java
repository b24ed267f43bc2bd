package myrmex.grid.economy;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.grid.demand.Job;
import myrmex.grid.demand.JobLog;
import myrmex.grid.resources.Site;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Question;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;

/**
 * A search that weighs time and cost, against cost first, time first, and first come, first served.
 */
public record EconomyStudy(Scenario scenario, JobLog jobs) implements Study {
  public static final Setting DEADLINE = Setting.number("deadline_factor", 0.1, 100).list();
  public static final Setting BUDGET = Setting.number("budget_factor", 0.1, 100).list();
  static final Setting RESOURCES = Setting.count("resources", 1, 200);
  static final Setting PRICE_EXPONENT = Setting.number("price_exponent", 0, 4);
  static final Setting PRICE_RATIO = Setting.number("price_ratio", 1, 100);
  static final Setting JOBS = Setting.count("jobs", 1, 20_000);
  static final Setting JOB_SECONDS = Setting.number("job_s", 1, 1e6);
  static final Setting LOAD = Setting.number("load", 0.01, 5);
  static final Setting LIMIT_RATIO = Setting.number("limit_ratio", 1, 100);
  static final Setting OVERRUN_SHARE = Setting.number("overrun_share", 0, 1);
  public static final List<Setting> SETTINGS =
      List.of(
          RESOURCES,
          Site.SPEED_RATIO,
          PRICE_EXPONENT,
          PRICE_RATIO,
          JOBS,
          JOB_SECONDS,
          LOAD,
          DEADLINE,
          BUDGET,
          LIMIT_RATIO,
          OVERRUN_SHARE,
          WeighingSearch.TIME_WEIGHT,
          WeighingSearch.COST_WEIGHT,
          WeighingSearch.START_WEIGHT,
          WeighingSearch.SCARCITY_WEIGHT,
          WeighingSearch.MOVES);
  private static final String SEARCH = "search";

  @Override
  public List<Measurement> repeat(long seed, Runnable progress) {
    List<Measurement> measurements = new ArrayList<>();
    for (double budget : scenario.list(BUDGET)) {
      for (double deadline : scenario.list(DEADLINE)) {
        List<Order> orders = orders(deadline, budget, seed);
        brokers()
            .forEach(
                (policy, broker) -> {
                  progress.run();
                  measurements.add(
                      measure(policy, orders, trade(orders, broker, seed))
                          .under(BUDGET.name(), budget)
                          .under(DEADLINE.name(), deadline));
                });
      }
    }
    return measurements;
  }

  /** What the search makes of each job of this seed. */
  public List<JobOutcome> outcomes(double deadlineFactor, double budgetFactor, long seed) {
    return trade(orders(deadlineFactor, budgetFactor, seed), new WeighingSearch(scenario), seed);
  }

  Map<String, Broker> brokers() {
    Map<String, Broker> brokers = new LinkedHashMap<>();
    brokers.put(SEARCH, new WeighingSearch(scenario));
    brokers.put(SEARCH + "-no-moves", new WeighingSearch(scenario.with(WeighingSearch.MOVES, 0)));
    brokers.put(
        SEARCH + "-no-scarcity",
        new WeighingSearch(scenario.with(WeighingSearch.SCARCITY_WEIGHT, 0)));
    brokers.put("cost-first", Broker.COST_FIRST);
    brokers.put("time-first", Broker.TIME_FIRST);
    brokers.put("fcfs", Broker.FCFS);
    return brokers;
  }

  List<JobOutcome> trade(List<Order> orders, Broker broker, long seed) {
    Draws draws = new Draws(seed, "overruns", 0);
    double[] overruns =
        orders.stream()
            .mapToDouble(
                unused -> draws.chance(scenario.number(OVERRUN_SHARE)) ? draws.uniform(1, 2) : 1)
            .toArray();
    return Trading.of(orders, overruns, providers(seed), broker);
  }

  /** New ones, with empty queues. Speeds and prices lie around 1. */
  private List<Provider> providers(long seed) {
    Draws draws = new Draws(seed, "site", 0);
    return Stream.generate(
            () -> {
              double speed = draws.spread(scenario.number(Site.SPEED_RATIO));
              return new Provider(
                  speed,
                  StrictMath.pow(speed, scenario.number(PRICE_EXPONENT))
                      * draws.spread(scenario.number(PRICE_RATIO)));
            })
        .limit(scenario.count(RESOURCES))
        .toList();
  }

  /** A job takes a whole resource, whatever its cores. */
  List<Order> orders(double deadlineFactor, double budgetFactor, long seed) {
    Draws draws = new Draws(seed, "limits", 0);
    double gap =
        scenario.number(JOB_SECONDS)
            / scenario.number(LOAD)
            / providers(seed).stream().mapToDouble(provider -> provider.speed).sum();
    List<Order> orders = new ArrayList<>();
    for (Job job : jobs.stretch(scenario.count(JOBS), seed)) {
      double arrival = gap * job.submit();
      double work = scenario.number(JOB_SECONDS) * job.duration();
      orders.add(
          new Order(
              orders.size(),
              arrival,
              work,
              arrival + work * deadlineFactor * draws.spread(scenario.number(LIMIT_RATIO)),
              work * budgetFactor * draws.spread(scenario.number(LIMIT_RATIO))));
    }
    return orders;
  }

  /** Time and cost are those of the jobs that succeed, for each second of their work. */
  private static Measurement measure(String policy, List<Order> orders, List<JobOutcome> outcomes) {
    List<JobOutcome> succeeded =
        outcomes.stream().filter(outcome -> outcome.fate() == JobOutcome.Fate.SUCCEEDED).toList();
    double work = succeeded.stream().mapToDouble(outcome -> orders.get(outcome.job()).work()).sum();
    Measurement measurement =
        Measurement.of(policy)
            .with("success", (double) succeeded.size() / orders.size())
            .with("work_done", work / orders.stream().mapToDouble(Order::work).sum())
            .with("cost_per_work", succeeded.stream().mapToDouble(JobOutcome::cost).sum() / work)
            .with(
                "time_per_work",
                succeeded.stream().mapToDouble(outcome -> outcome.end() - outcome.arrival()).sum()
                    / work);
    for (JobOutcome.Fate fate : EnumSet.complementOf(EnumSet.of(JobOutcome.Fate.SUCCEEDED))) {
      measurement =
          measurement.with(
              fate.toString(),
              (double) outcomes.stream().filter(outcome -> outcome.fate() == fate).count()
                  / orders.size());
    }
    return measurement;
  }

  @Override
  public Question question() {
    return new Question(SEARCH, false, "success", true);
  }
}
