package myrmex.learning.sleep;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;

/**
 * The rules, with the settings that did best on the training days.
 *
 * @param wattsPerDegree of the ranking that every policy uses
 * @param limitsHotSpots whether no CPU may become a hot spot at all, since round-robin had next to
 *     none
 * @param chosen for each rule, the setting that saves most within the limit on waits
 * @param curve the settings that are best at some price of waiting, and the chosen ones
 */
public record TunedRules(
    DemandForecast forecast,
    double wattsPerDegree,
    Thermostat.Price heat,
    boolean limitsHotSpots,
    List<RuleSetting> chosen,
    List<RuleSetting> curve)
    implements Serializable {
  /** The rankings that are tried. */
  public static final List<Double> WATTS_PER_DEGREE = List.of(0.0, 1.5, 3.0, 6.0, 15.0);

  private static final int TASKS = 8;
  private static final double FIRST_HOT_SPOT_W = 100;
  private static final int SETTLING_EPISODES = 3;

  /** Under this share of server time, round-robin's hot spots are too few to steer by. */
  private static final double RARE = 0.001;

  /** The rule that rankings are tried with. */
  private static final RuleSetting TYPICAL =
      new RuleSetting(RuleSetting.Rule.FORECAST_POOL, 300, 0.09, 0.5);

  private record Trial(TunedRules rules, Tally tally) implements Serializable {}

  /** Tries each ranking, and then each setting of each rule, on one episode. */
  public static TunedRules tune(Study study, long seed, TaskRunner tasks)
      throws IOException, InterruptedException {
    Site site = study.site();
    DemandForecast forecast = DemandForecast.fit(site, study.draw(seed));
    Tally baseline = study.replay(seed, forecast).baseline().total();
    double dailyHours = baseline.hotSpotHours() / baseline.days() / site.servers();
    TunedRules untuned =
        new TunedRules(
            forecast,
            0,
            new Thermostat.Price(FIRST_HOT_SPOT_W, Math.max(24 * RARE, dailyHours)),
            dailyHours < 24 * RARE,
            List.of(),
            List.of());
    List<Trial> rankings =
        tasks.map(
            TaskGroup.of("thermal train, rankings", WATTS_PER_DEGREE.size()),
            new RankingTask(study, untuned, seed));
    Prices heatOnly = new Prices(rankings.get(rankings.size() / 2).rules().heat.hotSpotW(), 0);
    TunedRules ranked =
        rankings.stream()
            .min(Comparator.comparingDouble(trial -> heatOnly.costKwh(trial.tally())))
            .orElseThrow()
            .rules();
    List<Tally> tallies = new ArrayList<>();
    tasks.run(
        TaskGroup.of("thermal train, rules", TASKS),
        new GridTask(study, ranked, seed),
        some -> tallies.addAll(List.of(some)));
    return ranked.choosing(tallies, study.aimedWaitS());
  }

  private TunedRules choosing(List<Tally> tallies, double mostAddedWaitS) {
    List<RuleSetting> grid = RuleSetting.grid();
    List<RuleSetting> best = new ArrayList<>();
    List<RuleSetting> points = new ArrayList<>();
    for (RuleSetting.Rule rule : RuleSetting.Rule.values()) {
      List<Integer> own =
          IntStream.range(0, grid.size()).filter(i -> grid.get(i).rule() == rule).boxed().toList();
      int within =
          own.stream()
              .min(
                  Comparator.<Integer>comparingDouble(
                          i -> Math.max(mostAddedWaitS, tallies.get(i).meanAddedWaitS()))
                      .thenComparing(byCost(tallies, 0)))
              .orElseThrow();
      best.add(grid.get(within));
      Stream.concat(
              Stream.of(within),
              Prices.WAITS_W.stream()
                  .map(waitW -> own.stream().min(byCost(tallies, waitW)).orElseThrow()))
          .distinct()
          .sorted(Comparator.comparingDouble(i -> tallies.get(i).meanAddedWaitS()))
          .forEach(i -> points.add(grid.get(i)));
    }
    return new TunedRules(forecast, wattsPerDegree, heat, limitsHotSpots, best, points);
  }

  private Comparator<Integer> byCost(List<Tally> tallies, double waitW) {
    Prices prices = new Prices(heat.hotSpotW(), waitW);
    return Comparator.comparingDouble(i -> prices.costKwh(tallies.get(i)));
  }

  private TunedRules with(double ranking, Thermostat.Price price) {
    return new TunedRules(forecast, ranking, price, limitsHotSpots, chosen, curve);
  }

  /**
   * A site in the order of the ranking, and with the limit on CPU temperature that the rules need.
   */
  public Site prepare(Site site) {
    Site ranked = site.ranked(wattsPerDegree);
    return limitsHotSpots
        ? ranked.assuming(
            Assumptions.Figure.CPU_LIMIT_C,
            Math.min(site.assumed().cpuLimitC(), site.hotSpotC() - 0.01))
        : ranked;
  }

  /** Runs a rule at a site that is {@link #prepare}d. */
  public Outcome run(
      RuleSetting setting, Site site, Replay replay, SleepEpisode.Listener listener) {
    Controller rule = setting.start(replay.outlook(), new Thermostat(site, heat, replay));
    return SleepEpisode.run(site, replay.arrivals(), rule, listener);
  }

  /** The chosen setting of the pool that follows the forecast. */
  public RuleSetting forecastPool() {
    return chosen.stream()
        .filter(setting -> setting.rule() == RuleSetting.Rule.FORECAST_POOL)
        .findFirst()
        .orElseThrow();
  }

  /** Also finds the price of heat at which the room is on its aim. */
  private record RankingTask(Study study, TunedRules untuned, long seed)
      implements IndexedTask<Trial> {
    @Override
    public Trial run(int index, int cores) {
      TunedRules rules = untuned.with(WATTS_PER_DEGREE.get(index), untuned.heat);
      Site site = rules.prepare(study.site());
      Replay replay = study.replay(seed, rules.forecast);
      for (int episode = 0; episode < SETTLING_EPISODES; episode++) {
        Thermostat thermostat = new Thermostat(site, rules.heat, replay);
        SleepEpisode.run(site, replay.arrivals(), TYPICAL.start(replay.outlook(), thermostat));
        rules = rules.with(rules.wattsPerDegree, thermostat.settled());
      }
      return new Trial(rules, rules.run(TYPICAL, site, replay, SleepEpisode.Listener.NONE).total());
    }
  }

  private record GridTask(Study study, TunedRules rules, long seed)
      implements IndexedTask<Tally[]> {
    @Override
    public Tally[] run(int index, int cores) {
      List<RuleSetting> grid = RuleSetting.grid();
      Site site = rules.prepare(study.site());
      Replay replay = study.replay(seed, rules.forecast);
      return grid.subList(index * grid.size() / TASKS, (index + 1) * grid.size() / TASKS).stream()
          .map(setting -> rules.run(setting, site, replay, SleepEpisode.Listener.NONE).total())
          .toArray(Tally[]::new);
    }
  }
}
