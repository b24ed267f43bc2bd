package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import myrmex.core.CsvOutput;
import myrmex.grid.economy.EconomyStudy;
import myrmex.grid.economy.JobOutcome;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.EconomyChapter;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.StudySummary;
import picocli.CommandLine.Command;

/** The {@code grid economy} command. */
@Command(
    name = "economy",
    description = "Compares ways to place jobs that have a deadline and a budget.",
    footer = {"%nExample:", "  myrmex grid economy --jobs tables --out brokers"})
public final class EconomyTool extends JobStudyTool {

  public EconomyTool() {
    super("economy", EconomyStudy.SETTINGS, EconomyChapter::of);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    Jobs jobs =
        readJobs("deadlines and budgets", range(/* otherTables= */ false, "--jobs"), workspace);
    EconomyStudy study = new EconomyStudy(scenario, jobs.log());
    StudySummary summary = compare(study, workspace);
    writeJobs(study, workspace);
    return new GridResult(summary, jobs.source());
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
                job.request().number(),
                job.request().arrival(),
                job.request().deadline(),
                job.request().budget(),
                job.status(),
                ran ? job.end() : "",
                ran ? job.cost() : "");
          }
        }
      }
    }
  }
}
