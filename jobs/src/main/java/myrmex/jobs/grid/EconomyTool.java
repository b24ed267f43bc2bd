package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.grid.economy.EconomyStudy;
import myrmex.grid.economy.JobOutcome;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.StoredResult;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.Workspace;
import myrmex.report.Section;
import myrmex.report.grid.EconomyChapter;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.JobSource;
import myrmex.report.grid.StudySummary;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code grid economy} command. */
@Command(
    name = "economy",
    description = "Compares ways to place jobs that have a deadline and a budget.",
    footer = {"%nExample:", "  myrmex grid economy --jobs tables --out brokers"})
public final class EconomyTool extends StudyTool {
  @Mixin private JobOptions jobs = new JobOptions();
  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  public EconomyTool() {
    super("economy", EconomyStudy.SETTINGS, 10);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    JobOptions.Jobs read =
        jobs.read("deadlines and budgets", rangeOf(times, jobs.isGiven(), "--jobs"), workspace);
    EconomyStudy study = new EconomyStudy(scenario, read.log());
    StudySummary summary = compare(study, workspace);
    writeJobs(study, workspace);
    return new GridResult(summary, read.source());
  }

  private void writeJobs(EconomyStudy study, Workspace workspace) throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "jobs.csv",
            List.of(
                "budget_factor",
                "deadline_factor",
                "job",
                "arrival",
                "synthetic_deadline",
                "synthetic_budget",
                "outcome",
                "end",
                "cost"))) {
      for (double budget : study.scenario().list(EconomyStudy.BUDGET)) {
        for (double deadline : study.scenario().list(EconomyStudy.DEADLINE)) {
          for (JobOutcome job : study.outcomes(deadline, budget, firstSeed())) {
            boolean ran = !Double.isNaN(job.end());
            csv.row(
                budget,
                deadline,
                job.job(),
                job.arrival(),
                job.deadline(),
                job.budget(),
                job.status(),
                ran ? job.end() : "",
                ran ? job.cost() : "");
          }
        }
      }
    }
  }

  @Override
  Stream<Path> ownInputs() {
    return jobs.inputs();
  }

  @Override
  Section section(StudySummary study, StoredResult stored) throws IOException {
    return EconomyChapter.of(study, stored.as(JobSource.class), stored);
  }
}
