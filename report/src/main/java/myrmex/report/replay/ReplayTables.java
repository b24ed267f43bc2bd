package myrmex.report.replay;

import static myrmex.report.CsvFolder.known;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import myrmex.core.CsvOutput;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.study.Change;
import myrmex.queue.study.Group;
import myrmex.queue.study.Interval;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.QueueFigures;
import myrmex.queue.study.Study;
import myrmex.queue.usage.Pseudonyms;
import myrmex.report.CsvFolder;
import org.jspecify.annotations.Nullable;

/** The CSV files of {@code replay}. An unknown figure is empty. */
public record ReplayTables(Study study, Pseudonyms names, CsvFolder folder) {
  static final String WAITS = "waits.csv";

  private static final String JOB = "job_id,run,user,queue,cores";
  private static final String FIGURES =
      "jobs,mean_wait_s,median_wait_s,p95_wait_s,max_wait_s,mean_bounded_slowdown";
  private static final String LOGGED = "logged_" + FIGURES.replace(",", ",logged_");
  private static final String INTERVALS =
      "mean_wait_low_s,mean_wait_high_s,median_wait_low_s,median_wait_high_s,p95_wait_low_s,"
          + "p95_wait_high_s,mean_bounded_slowdown_low,mean_bounded_slowdown_high";

  /** The cells of a row. */
  private static final class Cells {
    private final List<Object> cells = new ArrayList<>();

    Cells add(Object... more) {
      Collections.addAll(cells, more);
      return this;
    }

    Cells figures(QueueFigures figures) {
      return add(
          figures.jobs(),
          known(figures.meanWaitS()),
          known(figures.medianWaitS()),
          known(figures.p95WaitS()),
          known(figures.maxWaitS()),
          known(figures.meanBoundedSlowdown()));
    }

    Cells intervals(QueueFigures figures) {
      QueueFigures.Intervals all = figures.intervals();
      return ends(all.meanWaitS())
          .ends(all.medianWaitS())
          .ends(all.p95WaitS())
          .ends(all.meanBoundedSlowdown());
    }

    Cells change(Change change) {
      return add(known(change.share())).ends(change.interval());
    }

    private Cells ends(@Nullable Interval interval) {
      return interval == null ? add("", "") : add(known(interval.low()), known(interval.high()));
    }

    void writeTo(CsvOutput csv) {
      csv.row(cells.toArray());
    }
  }

  public void write(ReplayResult result) throws IOException {
    writeResults(result);
    writeWaits();
    writeTooLarge();
    try (CsvOutput csv = folder.create("findings.csv", "kind,finding,action")) {
      for (Finding finding : result.findings()) {
        csv.row(finding.kind(), finding.headline() + " " + finding.detail(), finding.action());
      }
    }
    Optional<double[]> waits = study.outcomes().get(0).waits();
    if (waits.isPresent()) {
      writeJobs(waits.get());
    }
  }

  private void writeResults(ReplayResult result) throws IOException {
    String header =
        String.join(
            ",",
            "cores,policy",
            FIGURES,
            "utilisation,too_large_jobs,same_jobs,wait_change,wait_change_low,wait_change_high",
            "slowdown_change,slowdown_change_low,slowdown_change_high",
            INTERVALS,
            LOGGED,
            "logged_utilisation,baseline_cores,baseline_policy");
    try (CsvOutput csv = folder.create("results.csv", header)) {
      for (ReplayResult.Row row : result.results()) {
        new Cells()
            .add(row.cores(), row.policy())
            .figures(row.figures())
            .add(known(row.figures().utilisation()), row.tooLargeJobs(), row.sameJobs())
            .change(row.waitChange())
            .change(row.slowdownChange())
            .intervals(row.figures())
            .figures(result.logged())
            .add(known(result.logged().utilisation()))
            .add(result.baseline().cores(), result.baseline().policy())
            .writeTo(csv);
      }
    }
  }

  private void writeWaits() throws IOException {
    List<Group> groups = study.scorer().groups();
    try (CsvOutput csv =
        folder.create(
            WAITS, String.join(",", "cores,policy,by,name", FIGURES, INTERVALS, LOGGED))) {
      for (Outcome outcome : study.outcomes()) {
        for (int index = 0; index < groups.size(); index++) {
          Group group = groups.get(index);
          QueueFigures figures = outcome.score().groups().get(index);
          new Cells()
              .add(outcome.trial().cores(), outcome.trial().policy(), group.by(), nameOf(group))
              .figures(figures)
              .intervals(figures)
              .figures(study.logged().groups().get(index))
              .writeTo(csv);
        }
      }
    }
  }

  private String nameOf(Group group) {
    return switch (group.by()) {
      case SIZE -> group.name();
      case QUEUE -> names.queue(group.name());
      case USER -> names.user(group.name());
    };
  }

  private Cells cellsOf(LoggedJob job) {
    return new Cells()
        .add(
            job.id(),
            job.attempt(),
            names.user(job.owner().user()),
            names.queue(job.owner().queue()),
            job.cores());
  }

  /** Each job once, with the largest size that leaves it out. */
  private void writeTooLarge() throws IOException {
    List<Long> sizes = new ArrayList<>(study.tooLarge().keySet());
    Collections.reverse(sizes);
    Set<LoggedJob> written = Collections.newSetFromMap(new IdentityHashMap<>());
    try (CsvOutput csv = folder.create("too_large.csv", JOB + ",left_out_up_to_cores")) {
      for (long cores : sizes) {
        for (LoggedJob job : study.tooLarge().getOrDefault(cores, List.of())) {
          if (written.add(job)) {
            cellsOf(job).add(cores).writeTo(csv);
          }
        }
      }
    }
  }

  private void writeJobs(double[] waits) throws IOException {
    try (CsvOutput csv =
        folder.create(
            "jobs.csv", JOB + ",submit_s,duration_s,wait_s,bounded_slowdown,logged_wait_s")) {
      double[] submits = study.submits();
      for (int index = 0; index < waits.length; index++) {
        LoggedJob job = study.workload().jobs().get(index);
        if (job.counted() && !Double.isNaN(waits[index])) {
          cellsOf(job)
              .add(
                  submits[index],
                  job.runS(),
                  waits[index],
                  known(job.boundedSlowdown(waits[index])),
                  known(job.waitS()))
              .writeTo(csv);
        }
      }
    }
  }
}
