package myrmex.learning.advice;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.room.Metric;
import myrmex.learning.sleep.Arrivals;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Choices;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.RoundRobin;
import myrmex.learning.sleep.RuleSetting;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Tally;
import org.jspecify.annotations.Nullable;

/**
 * The idle timeout that is advised, and what the written settings save on the held-out days. They
 * are simulated as a scheduler applies them: the cooling is left alone, and nothing limits the
 * cycles.
 *
 * @param suspendTimeS null if no server is to sleep
 * @param agent null without a policy
 */
public record PowerSaving(
    @Nullable Integer suspendTimeS, Figures roundRobin, Figures advised, @Nullable Figures agent) {
  private static final int TUNING_EPISODES = 3;
  private static final int TEST_EPISODES = 10;
  private static final int NEVER = Integer.MAX_VALUE;

  /** One policy's means over the episodes, and its saving against round-robin. */
  public record Figures(
      double simulatedSavingPct,
      double energyKwh,
      double addedWaitS,
      double hotSpotHours,
      double mostCyclesPerDay,
      double peakTempC) {
    static Figures of(List<Outcome> own, List<Outcome> baseline) {
      Tally total = sum(own);
      return new Figures(
          total.savingPct(sum(baseline)),
          total.energyKwh() / own.size(),
          total.meanAddedWaitS(),
          total.hotSpotHours() / own.size(),
          own.stream()
              .mapToDouble(outcome -> outcome.result().get(Metric.MOST_CYCLES_PER_DAY))
              .average()
              .orElseThrow(),
          own.stream()
              .mapToDouble(outcome -> outcome.result().get(Metric.PEAK_TEMP_C))
              .max()
              .orElseThrow());
    }

    private static Tally sum(List<Outcome> outcomes) {
      return outcomes.stream().map(Outcome::total).reduce(Tally.ZERO, Tally::plus);
    }
  }

  /**
   * Tunes the timeout on the training days, and measures it on the others.
   *
   * @param training its site has the servers in the advised order, like that of {@code test}
   * @param maySleep whether the scheduler gets a timeout at all
   */
  public static PowerSaving of(
      Study training,
      Study test,
      boolean maySleep,
      @Nullable SleepAllocator trained,
      TaskRunner tasks)
      throws IOException, InterruptedException {
    int timeoutS = maySleep ? tune(training.forTuning(), tasks) : NEVER;
    List<Outcome[]> runs =
        tasks.map(
            TaskGroup.of("thermal advise", TEST_EPISODES),
            new Task(test, List.of(timeoutS), trained));
    return new PowerSaving(
        timeoutS == NEVER ? null : timeoutS,
        figures(runs, 0),
        figures(runs, 1),
        trained == null ? null : figures(runs, 2));
  }

  /** The one that saves most within the limits on waits and cycles. */
  private static int tune(Study study, TaskRunner tasks) throws IOException, InterruptedException {
    List<Integer> timeouts = RuleSetting.TIMEOUTS_S;
    List<Outcome[]> runs =
        tasks.map(
            TaskGroup.of("thermal advise, timeouts", TUNING_EPISODES),
            new Task(study, timeouts, null));
    List<Figures> tried =
        IntStream.rangeClosed(1, timeouts.size()).mapToObj(i -> figures(runs, i)).toList();
    return IntStream.range(0, tried.size())
        .filter(i -> tried.get(i).addedWaitS() <= study.aimedWaitS())
        .filter(i -> tried.get(i).mostCyclesPerDay() <= study.site().assumed().cyclesPerDay())
        .filter(i -> tried.get(i).mostCyclesPerDay() > 0 && tried.get(i).simulatedSavingPct() > 0)
        .boxed()
        .min(Comparator.comparingDouble(i -> tried.get(i).energyKwh()))
        .map(timeouts::get)
        .orElse(NEVER);
  }

  private static Figures figures(List<Outcome[]> runs, int policy) {
    return Figures.of(
        runs.stream().map(run -> run[policy]).toList(), runs.stream().map(run -> run[0]).toList());
  }

  /** Gives the outcomes of round-robin, of each timeout, and of the agent if there is one. */
  private record Task(Study study, List<Integer> timeoutsS, @Nullable SleepAllocator trained)
      implements IndexedTask<Outcome[]> {
    @Override
    public Outcome[] run(int index, int cores) {
      Arrivals arrivals = study.draw(index);
      Site unguarded =
          study
              .site()
              .assuming(Assumptions.Figure.CYCLES_PER_DAY, Double.MAX_VALUE)
              .assuming(Assumptions.Figure.CPU_LIMIT_C, Double.MAX_VALUE);
      List<Outcome> outcomes = new ArrayList<>();
      outcomes.add(SleepEpisode.run(unguarded, arrivals, new RoundRobin(unguarded)));
      timeoutsS.forEach(
          idleS -> outcomes.add(SleepEpisode.run(unguarded, arrivals, new ByWeight(idleS))));
      if (trained != null) {
        outcomes.add(
            trained
                .policy()
                .run(
                    trained.rules().prepare(study.site()),
                    study.replay(index, trained.rules().forecast())));
      }
      return outcomes.toArray(Outcome[]::new);
    }
  }

  private record ByWeight(int idleS) implements Controller {
    @Override
    public void place(Servers servers, Run run) {
      Controller.inParts(servers, run, cores -> Choices.firstAwake(servers, cores));
    }

    @Override
    public void tick(Servers servers) {
      Choices.sleepDownTo(servers, 0, idleS);
    }
  }

  /** The lines for slurm.conf. */
  public List<String> slurmSettings(Assumptions assumed) {
    return suspendTimeS == null
        ? List.of()
        : List.of(
            "# Power saving. It takes effect once slurm.conf names the site's own SuspendProgram and",
            "# ResumeProgram. Take any other line for these three settings out of slurm.conf.",
            "SuspendTime=" + suspendTimeS,
            "SuspendTimeout=" + Math.max(30, assumed.suspendS()),
            "# A node that takes longer than this to wake is marked down.",
            "ResumeTimeout=" + Math.max(60, 2 * assumed.wakeS()));
  }
}
