package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.core.JobRun;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.Request;
import myrmex.learning.room.RoomSize;
import org.apache.hadoop.fs.Path;

/** The runs of an ingested log that a room can replay, and a count of the others. */
final class LoggedJobs {
  /** Of a longer log, a fair sample is kept. */
  private static final int MOST_RUNS = 50_000;

  private record Ranked(long rank, JobLog.Entry entry) {}

  private final PriorityQueue<Ranked> sample =
      new PriorityQueue<>(Comparator.comparingLong(Ranked::rank));
  private final String name;
  private final RoomSize size;
  private final long largestJob;
  private long runs;
  private long incomplete;
  private long tooLarge;
  private long withoutUtilisation;

  LoggedJobs(Workspace workspace, Path ingested, RoomSize size, long largestJob)
      throws IOException {
    this.name = workspace.nameOf(ingested);
    this.size = size;
    this.largestJob = largestJob;
    StoredTables.requireJobRuns(workspace, ingested);
    JobRuns.read(new Dataset(workspace.conf(), ingested), this::add);
    if (sample.isEmpty()) {
      throw new BadInputException(
          "%s has no job to replay: of %,d runs, %,d lack a time or cores, and %,d are over --largest-job."
              .formatted(name, runs, incomplete, tooLarge));
    }
  }

  private void add(JobRun run) {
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
      long rank =
          new SplittableRandom(((long) run.jobId().hashCode() << 32) + (long) end).nextLong();
      sample.add(
          new Ranked(
              rank,
              new JobLog.Entry(
                  run.user(), submit, end, run.durationS(), (int) run.cores(), utilisation)));
      if (sample.size() > MOST_RUNS) {
        sample.remove();
      }
    }
  }

  /** It does not depend on the order of the table's rows. */
  JobLog log() {
    return JobLog.of(
        sample.stream().sorted(Comparator.comparingLong(Ranked::rank)).map(Ranked::entry).toList(),
        name);
  }

  /** Says which of the jobs a stage used. */
  void addTo(Summary summary, List<Request> used) {
    List<Long> days = used.stream().map(Request::day).distinct().toList();
    summary
        .put("jobs", used.size())
        .put("job_days", days)
        .show(
            "jobs",
            "%,d of %,d runs, from %,d of the log's days".formatted(used.size(), runs, days.size()))
        .put(
            "runs",
            new TreeMap<>(
                Map.of(
                    "logged",
                    runs,
                    "incomplete",
                    incomplete,
                    "over_largest_job",
                    tooLarge,
                    "without_utilisation",
                    withoutUtilisation)));
    if (incomplete + tooLarge > 0) {
      summary.show(
          "left out",
          "%,d without a time or cores, %,d over --largest-job".formatted(incomplete, tooLarge));
    }
    if (withoutUtilisation > 0) {
      summary.show(
          "assumed",
          "full utilisation for %,d runs whose own is unknown".formatted(withoutUtilisation));
    }
  }
}
