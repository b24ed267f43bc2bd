package myrmex.grid.economy;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.core.event.RandomStream;
import myrmex.grid.resources.Site;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;
import myrmex.grid.workload.JobLog;
import myrmex.grid.workload.ScaledJob;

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
          WeightedSearch.TIME_WEIGHT,
          WeightedSearch.COST_WEIGHT,
          WeightedSearch.START_WEIGHT,
          WeightedSearch.SCARCITY_WEIGHT,
          WeightedSearch.MOVES);
  private static final String SEARCH = "search";

  @Override
  public List<Measurement> repeat(long seed) {
    List<Measurement> measurements = new ArrayList<>();
    for (double budget : scenario.list(BUDGET)) {
      for (double deadline : scenario.list(DEADLINE)) {
        List<JobRequest> requests = requests(deadline, budget, seed);
        for (Map.Entry<String, Broker> broker : brokers().entrySet()) {
          Measurement run =
              measure(broker.getKey(), requests, simulate(requests, broker.getValue(), seed));
          measurements.add(run.under(BUDGET, budget).under(DEADLINE, deadline));
        }
      }
    }
    return measurements;
  }

  /** The outcome of each job of this seed under the search. */
  public List<JobOutcome> outcomes(double deadlineFactor, double budgetFactor, long seed) {
    return simulate(
        requests(deadlineFactor, budgetFactor, seed), new WeightedSearch(scenario), seed);
  }

  Map<String, Broker> brokers() {
    Map<String, Broker> brokers = new LinkedHashMap<>();
    brokers.put(SEARCH, new WeightedSearch(scenario));
    brokers.put(SEARCH + "-no-moves", new WeightedSearch(scenario.with(WeightedSearch.MOVES, 0)));
    brokers.put(
        SEARCH + "-no-scarcity",
        new WeightedSearch(scenario.with(WeightedSearch.SCARCITY_WEIGHT, 0)));
    brokers.put("cost-first", Broker.COST_FIRST);
    brokers.put("time-first", Broker.TIME_FIRST);
    brokers.put("fcfs", Broker.FCFS);
    return brokers;
  }

  List<JobOutcome> simulate(List<JobRequest> requests, Broker broker, long seed) {
    RandomStream random = new RandomStream(seed, "overruns", 0);
    double[] overruns =
        requests.stream()
            .mapToDouble(
                unused -> random.chance(scenario.number(OVERRUN_SHARE)) ? random.uniform(1, 2) : 1)
            .toArray();
    return EconomyRun.of(requests, overruns, providers(seed), broker);
  }

  /** New ones, with empty queues. Speeds and prices lie around 1. */
  private List<Provider> providers(long seed) {
    RandomStream random = new RandomStream(seed, "site", 0);
    List<Provider> providers = new ArrayList<>();
    while (providers.size() < scenario.count(RESOURCES)) {
      double speed = random.logUniform(scenario.number(Site.SPEED_RATIO));
      double price = StrictMath.pow(speed, scenario.number(PRICE_EXPONENT));
      providers.add(new Provider(speed, price * random.logUniform(scenario.number(PRICE_RATIO))));
    }
    return providers;
  }

  /** A job takes a whole resource, whatever its cores. */
  List<JobRequest> requests(double deadlineFactor, double budgetFactor, long seed) {
    RandomStream random = new RandomStream(seed, "limits", 0);
    double gap =
        scenario.number(JOB_SECONDS)
            / scenario.number(LOAD)
            / providers(seed).stream().mapToDouble(provider -> provider.speed).sum();
    List<JobRequest> requests = new ArrayList<>();
    for (ScaledJob job : jobs.sample(scenario.count(JOBS), seed)) {
      double arrival = gap * job.submit();
      double work = scenario.number(JOB_SECONDS) * job.duration();
      requests.add(
          new JobRequest(
              requests.size(),
              arrival,
              work,
              arrival + work * deadlineFactor * random.logUniform(scenario.number(LIMIT_RATIO)),
              work * budgetFactor * random.logUniform(scenario.number(LIMIT_RATIO))));
    }
    return requests;
  }

  /** Time and cost are those of the jobs that succeed, for each second of their work. */
  private static Measurement measure(
      String policy, List<JobRequest> requests, List<JobOutcome> outcomes) {
    List<JobOutcome> succeeded =
        outcomes.stream()
            .filter(outcome -> outcome.status() == JobOutcome.Status.SUCCEEDED)
            .toList();
    double work = succeeded.stream().mapToDouble(outcome -> outcome.request().work()).sum();
    Measurement measurement =
        Measurement.of(policy)
            .with(EconomyMetric.SUCCESS, (double) succeeded.size() / requests.size())
            .with(
                EconomyMetric.WORK_DONE,
                work / requests.stream().mapToDouble(JobRequest::work).sum())
            .with(
                EconomyMetric.COST_PER_WORK,
                succeeded.stream().mapToDouble(JobOutcome::cost).sum() / work)
            .with(
                EconomyMetric.TIME_PER_WORK,
                succeeded.stream().mapToDouble(job -> job.end() - job.request().arrival()).sum()
                    / work);
    for (JobOutcome.Status status : EnumSet.complementOf(EnumSet.of(JobOutcome.Status.SUCCEEDED))) {
      measurement =
          measurement.with(
              status,
              (double) outcomes.stream().filter(outcome -> outcome.status() == status).count()
                  / requests.size());
    }
    return measurement;
  }

  @Override
  public Hypothesis hypothesis() {
    return new Hypothesis(SEARCH, false, EconomyMetric.SUCCESS, true);
  }
}
