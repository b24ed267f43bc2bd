package myrmex.report.pack;

import java.util.List;
import java.util.Locale;
import myrmex.learning.demand.Backtest;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * How each plan from the earlier part of the curves fared on the later part.
 *
 * @param plannedAt the last time before the cut
 * @param steps of the later part
 */
public record BacktestResult(
    List<String> inputs,
    boolean synthetic,
    long seed,
    SettingsUsed settings,
    int series,
    int seriesStartedLater,
    long plannedAt,
    int steps,
    List<Backtest.Score> backtest,
    String basis,
    long gaps,
    long seriesWithGaps,
    int seriesEnded,
    @Nullable String ended)
    implements Result {
  public static BacktestResult of(RunInfo run, Backtest test, List<Backtest.Score> scores) {
    PlanningWindow window = test.window();
    int all = test.whole().curves().size();
    return new BacktestResult(
        run.inputs(),
        run.synthetic(),
        run.seed(),
        run.settings(),
        window.active().size(),
        all - test.earlier().size(),
        window.now(),
        window.times().length,
        scores,
        String.format(
            Locale.ROOT,
            "plans for %,d of %,d series from the first %,d steps, replayed on the %,d after them",
            window.active().size(),
            all,
            test.known().times().length,
            window.times().length),
        test.whole().gaps(),
        test.whole().seriesWithGaps(),
        window.ended().size(),
        Remarks.ended(window));
  }

  @Override
  public String command() {
    return "pack backtest";
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("basis", basis)
        .row("gaps", Remarks.gaps(gaps, seriesWithGaps))
        .row("ended", ended);
    if (seriesStartedLater > 0) {
      table.row("left out, as they start later", seriesStartedLater);
    }
    table.row("method", "  risk    hosts  overloaded host-steps");
    for (Backtest.Score score : backtest) {
      table.row(
          "  " + score.method(),
          String.format(
              Locale.ROOT,
              "%6s %,8d  %.2f%%%s",
              Words.percent(score.risk()),
              score.hosts(),
              100 * score.overloadedShare(),
              score.expectedOverload() == null
                  ? ""
                  : ", expected " + Words.percent(score.expectedOverload())));
    }
  }
}
