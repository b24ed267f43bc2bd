package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import myrmex.benchmarks.harness.Table;
import myrmex.colony.Mechanism;
import myrmex.core.JobRun;
import myrmex.learning.agent.Agent;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.agent.SleepPolicy;
import myrmex.learning.plan.PlanColony;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.JobSampler;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.Period;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Study;
import myrmex.learning.thermal.ThermalModel;

/** What the agent and the colony's plans lose on the held-out days without one of their parts. */
final class SleepAblation {
  private static final int AGENT_EPISODES = 10;
  private static final int PLAN_EPISODES = 2;
  private static final int GENERATIONS = 2;

  private static final String RUNS =
      """
      select job_id, "user", submit_s, start_s, duration_s,
        if(core_time_s > 0, round(core_time_s / duration_s)::bigint, cores),
        coalesce(cpu_pct, 'nan'::double), coalesce(requested_time_s, 'nan'::double)
      from read_parquet(?)
      """;

  private final JobLog log;
  private final double load;
  private final Map<String, List<Double>> losses = new LinkedHashMap<>();

  SleepAblation(Path jobs, double load) throws IOException {
    JobSampler sampler =
        new JobSampler("jobs", RoomSize.DEFAULT, Long.MAX_VALUE, JobSampler.Selection.LATEST);
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement query = duck.prepareStatement(RUNS)) {
      query.setString(1, jobs.resolve("job_runs/*.parquet").toString());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          sampler.add(
              new JobRun(
                  rows.getString(1),
                  rows.getString(2),
                  rows.getDouble(3),
                  rows.getDouble(4),
                  rows.getDouble(5),
                  rows.getLong(6),
                  rows.getDouble(7),
                  rows.getDouble(8)));
        }
      }
    } catch (SQLException e) {
      throw new IOException("cannot read the runs in " + jobs, e);
    }
    this.log = sampler.log();
    this.load = load;
  }

  /**
   * Adds the outputs of one seed's {@code thermal fit}, and of its trainings with and without
   * plans.
   */
  void add(Path fit, Path training, Path withoutPlans, long seed) throws IOException {
    SleepAllocator trained = policyIn(training);
    ThermalModel model = PlacementTime.read(ThermalModel.FILE, fit.resolve("model.json"));
    Scenario scenario =
        new Scenario(
            model,
            new RoomSize(
                RoomSize.DEFAULT.racks(),
                RoomSize.DEFAULT.serversPerRack(),
                trained.coresPerServer()),
            trained.cooling(),
            trained.reward(),
            log.test(),
            UtilisationDrift.NONE,
            load,
            28);
    Site site = trained.rules().prepare(Site.of(scenario, trained.inlet(), trained.assumed()));
    Study study =
        new Study(
            site, Period.of(log.onDaysOf(log.test())), load, scenario.days(), trained.mostWaitS());
    List<Replay> replays =
        LongStream.range(0, AGENT_EPISODES)
            .mapToObj(episode -> study.replay(100 * seed + episode, trained.rules().forecast()))
            .toList();
    SleepPolicy policy = trained.policy();
    Prices prices = new Prices(policy.heat().hotSpotW(), policy.waitW());

    Agent own = policy.agent();
    Agent raw = Agent.untrained(seed);
    Map<String, Agent> agents = new LinkedHashMap<>();
    agents.put("Agent, trained without the plans", policyIn(withoutPlans).policy().agent());
    agents.put("Agent, untrained", raw);
    agents.put(
        "Agent, with its placements untrained",
        new Agent(own.tactic(), raw.placement(), own.pool(), own.supply()));
    agents.put(
        "Agent, with its pool untrained",
        new Agent(own.tactic(), own.placement(), raw.pool(), own.supply()));
    agents.put(
        "Agent, with its supply untrained",
        new Agent(own.tactic(), own.placement(), own.pool(), raw.supply()));
    double whole = cost(replays, prices, replay -> policy.run(site, replay));
    agents.forEach(
        (name, agent) ->
            note(
                name,
                cost(replays, prices, replay -> policy.with(agent).run(site, replay)) / whole));

    Function<Set<Mechanism>, Double> planned =
        mechanisms ->
            cost(
                replays.subList(0, PLAN_EPISODES),
                prices,
                replay ->
                    new PlanColony(site, trained.rules(), policy.heat(), replay, mechanisms)
                        .search(GENERATIONS, seed)
                        .outcome());
    double all = planned.apply(EnumSet.allOf(Mechanism.class));
    for (Mechanism mechanism : Mechanism.values()) {
      note(
          "Plan, without `" + mechanism + "`",
          planned.apply(EnumSet.complementOf(EnumSet.of(mechanism))) / all);
    }
  }

  private static SleepAllocator policyIn(Path folder) throws IOException {
    return (SleepAllocator) PlacementTime.read(SleepAllocator.FILE, folder.resolve("policy.json"));
  }

  private static double cost(List<Replay> replays, Prices prices, Function<Replay, Outcome> run) {
    return replays.parallelStream()
        .mapToDouble(replay -> prices.costKwh(run.apply(replay).total()))
        .sum();
  }

  private void note(String name, double ratio) {
    losses.computeIfAbsent(name, unused -> new ArrayList<>()).add(100 * (ratio - 1));
  }

  @Override
  public String toString() {
    Table table =
        new Table(
            "Without one part, simulated", "More energy, with heat and waits at their prices, %");
    losses.forEach(
        (name, each) ->
            table.row(
                name, Table.number(2, each.stream().mapToDouble(Double::doubleValue).toArray())));
    return table.toString();
  }
}
