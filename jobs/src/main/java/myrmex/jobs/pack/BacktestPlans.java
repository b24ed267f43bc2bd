package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.estate.VmTable;
import myrmex.colony.packing.Demands;
import myrmex.colony.risk.History;
import myrmex.colony.risk.Outlook;
import myrmex.core.search.Checkpoints;
import myrmex.core.task.ThreadRunner;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.Backtest;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.ForecastPoints;
import myrmex.learning.demand.Loads;
import myrmex.learning.demand.PastLoads;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** Makes each plan of a backtest from the earlier part, and replays the later part on it. */
final class BacktestPlans {
  /** Sizing by the peak, the 99th percentile and the 95th. */
  private static final List<Double> CUT_OFFS = List.of(0.05, 0.01, 0.0);

  private static final List<String> PLANNERS = List.of("default", "forecast", "lstm");

  private final Backtest backtest;
  private final HostSize size;
  private final List<Double> overloads;
  private final Workspace workspace;
  private final PlanSearch search;
  private final Demands past;
  private final Demands truth;

  /**
   * The plans share a budget in time, and each has the whole of one in steps. They run in this
   * process, since a job for each round of each plan would take longer than the search.
   */
  BacktestPlans(
      Backtest backtest,
      HostSize size,
      SearchSettings settings,
      List<Double> overloads,
      Workspace workspace) {
    this.backtest = backtest;
    this.size = size;
    this.overloads = overloads;
    this.workspace = workspace;
    Budget budget = settings.budget();
    int plans = CUT_OFFS.size() + 1 + PLANNERS.size() * overloads.size();
    search =
        new PlanSearch(
            new SearchSettings(
                settings.method(),
                budget.isTimed()
                    ? Budget.ofTime(budget.time().dividedBy(plans).plusNanos(1))
                    : budget,
                settings.seed(),
                settings.device()),
            Estate.identical(size.capacity()),
            Rules.NONE,
            null,
            ThreadRunner.onAllCores(),
            Checkpoints.none());
    past = demands(backtest.pastCurves());
    truth = size.unlimited().demands(backtest.truth());
  }

  /** No plan gives a series more than a host. */
  private Demands demands(Loads loads) {
    return size.demands(loads.cappedAt(size.capacity()));
  }

  List<Backtest.Score> scores(ExpectedLoads forecasts) throws IOException, InterruptedException {
    List<Backtest.Score> scores = new ArrayList<>();
    for (double cutOff : CUT_OFFS) {
      scores.add(
          score("past-peaks", cutOff, search.within(demands(backtest.pastPeaks(cutOff))), null));
    }
    scores.add(score("past-curves", 0, search.within(past), null));

    History history =
        PlanBasis.historyOf(
            PastLoads.of(backtest.known(), backtest.earlier(), backtest.window().active()),
            backtest.known(),
            past.series(),
            VmTable.EMPTY);
    if (!history.isLongEnough()) {
      return scores;
    }
    List<Backtest.Score> planned = new ArrayList<>();
    for (double target : overloads) {
      workspace.progress("pack: planning for an overload of " + Words.percent(target));
      Outlook plain =
          Outlook.of(
              history,
              search.estate(),
              backtest.window().seconds(),
              target,
              search.settings().seed());
      List<Outlook> outlooks =
          List.of(
              plain,
              plain.ledBy(
                  StoredForecasts.forecastOf(
                      forecasts, past.series(), ForecastPoints.Point::value)),
              plain.ledBy(
                  StoredForecasts.forecastOf(
                      forecasts, past.series(), ForecastPoints.Point::lstm)));
      for (int planner = 0; planner < PLANNERS.size(); planner++) {
        Outlook outlook = outlooks.get(planner);
        planned.add(
            score(
                PLANNERS.get(planner),
                target,
                search.toRisk(outlook.meansOf(past), outlook),
                outlook));
      }
    }
    planned.sort(Comparator.comparing(Backtest.Score::method));
    scores.addAll(planned);
    return scores;
  }

  private Backtest.Score score(
      String method, double risk, PlanSearch.Found found, @Nullable Outlook outlook) {
    int hosts = (int) Arrays.stream(found.hostOf()).distinct().count();
    long overloaded = truth.overloadedSteps(found.hostOf(), size.capacity());
    return new Backtest.Score(
        method,
        risk,
        hosts,
        overloaded,
        (double) overloaded / hosts / truth.times().length,
        outlook == null ? null : outlook.expectedOverload(found.hostOf(), search.estate()));
  }
}
