package myrmex.learning.room;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import myrmex.core.BadInputException;
import myrmex.core.JobRun;

/** Collects the runs of a log that a room can replay, and counts the others. */
public final class JobSampler {
  /** Which runs of a long log are kept, in any order of its rows. */
  public enum Selection {
    /** A uniform sample: the runs with the highest hashes. */
    UNIFORM(50_000),
    /** Every run of the last days, so that the bursts stay whole. */
    LATEST(100_000);

    private final int mostRuns;

    Selection(int mostRuns) {
      this.mostRuns = mostRuns;
    }
  }

  /**
   * The runs of a log.
   *
   * @param incomplete left out for lack of a time or of cores
   * @param withoutUtilisation kept, and taken as fully utilised
   */
  public record Counts(
      long logged, long incomplete, long overLargestJob, long withoutUtilisation) {}

  private record Ranked(double lateness, long hash, JobLog.Entry entry) {}

  private static final Comparator<Ranked> BY_RANK =
      Comparator.comparingDouble(Ranked::lateness).thenComparingLong(Ranked::hash);

  private final PriorityQueue<Ranked> sample = new PriorityQueue<>(BY_RANK);
  private final Selection selection;
  private final String name;
  private final RoomSize size;
  private final long largestJob;
  private long runs;
  private long incomplete;
  private long tooLarge;
  private long withoutUtilisation;

  /**
   * Starts with no runs.
   *
   * @param name how messages name the log
   * @param largestJob runs of more cores are left out
   */
  public JobSampler(String name, RoomSize size, long largestJob, Selection selection) {
    this.selection = selection;
    this.name = name;
    this.size = size;
    this.largestJob = largestJob;
  }

  /** Refuses a run that is larger than the room, unless it is left out anyway. */
  public void add(JobRun run) {
    runs++;
    double submit = Double.isNaN(run.submitS()) ? run.startS() : run.submitS();
    if (Double.isNaN(submit) || !(run.durationS() > 0) || run.cores() < 1) {
      incomplete++;
    } else if (run.cores() > largestJob) {
      tooLarge++;
    } else if (run.cores() > size.cores()) {
      throw new BadInputException(
          "job %s of %s asks for %,d cores, and the room has %,d. Make the room larger with --racks, or leave such jobs out with --largest-job %d."
              .formatted(
                  BadInputException.quote(run.jobId()),
                  name,
                  run.cores(),
                  size.cores(),
                  size.cores()));
    } else {
      withoutUtilisation += Double.isNaN(run.cpuPct()) ? 1 : 0;
      double utilisation =
          Double.isNaN(run.cpuPct()) ? 1 : Math.max(0, Math.min(1, run.cpuPct() / 100));
      double end =
          (Double.isNaN(run.startS()) ? submit : Math.max(submit, run.startS())) + run.durationS();
      long hash =
          new SplittableRandom(((long) run.jobId().hashCode() << 32) + (long) end).nextLong();
      sample.add(
          new Ranked(
              selection == Selection.LATEST ? submit : 0,
              hash,
              new JobLog.Entry(
                  run.user(),
                  submit,
                  end,
                  run.durationS(),
                  (int) run.cores(),
                  utilisation,
                  run.requestedS())));
      if (sample.size() > selection.mostRuns) {
        sample.remove();
      }
    }
  }

  public Counts counts() {
    return new Counts(runs, incomplete, tooLarge, withoutUtilisation);
  }

  /** Refuses a log without a usable run. */
  public JobLog log() {
    if (sample.isEmpty()) {
      throw new BadInputException(
          "%s has no job to replay: of %,d runs, %,d lack a time or cores, and %,d are over --largest-job."
              .formatted(name, runs, incomplete, tooLarge));
    }
    return JobLog.of(sample.stream().sorted(BY_RANK).map(Ranked::entry).toList(), name);
  }
}
