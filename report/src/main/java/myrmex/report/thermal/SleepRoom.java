package myrmex.report.thermal;

import java.util.List;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Study;
import myrmex.learning.thermal.InletEffect;
import myrmex.report.ConsoleTable;
import myrmex.report.Words;

/**
 * What a sleeping room was simulated with.
 *
 * @param copies how often each job of the log comes, on average
 * @param emptyDays those of the replayed days on which the log has no job
 */
public record SleepRoom(
    Assumptions assumed, InletEffect inlet, double maxWaitS, double copies, int emptyDays) {
  public static SleepRoom of(Study study) {
    return new SleepRoom(
        study.site().assumed(),
        study.site().inlet(),
        study.mostWaitS(),
        study.period().copies(study.site(), study.load()),
        study.period().emptyDays());
  }

  /** What is assumed and what is fitted, a line for each. */
  List<String> basis() {
    return List.of(
        "a server wakes in %s, draws %s W asleep, and sleeps at most %s a day (assumed)"
            .formatted(
                Words.duration(assumed.wakeS()),
                Words.precise(assumed.asleepW()),
                Words.count(assumed.cyclesPerDay(), "time")),
        "a degree more at the supply makes the cooling %s%% more efficient (assumed)"
            .formatted(Words.precise(assumed.coolingGainPct())),
        "it adds " + inlet.inWords() + " to each server");
  }

  void describe(ConsoleTable table) {
    List<String> basis = basis();
    table
        .row("arrivals", "in the log's order, with %.2f copies of each job".formatted(copies))
        .row(
            "caution",
            emptyDays == 0
                ? null
                : "the log has no job on %s, which the others make up for; if data is missing, avoid them with --since or --until"
                    .formatted(Words.count(emptyDays, "day")))
        .row("sleep", basis.get(0))
        .row("cooling", basis.get(1))
        .row("", basis.get(2));
  }
}
