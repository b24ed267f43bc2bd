package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.grid.economy.EconomyStudy;
import myrmex.grid.economy.JobOutcome;
import myrmex.grid.study.Scenario;
import myrmex.jobs.report.SharingChapters;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code grid economy} command. */
@Command(
    name = "economy",
    description = "Compares ways to place jobs that have a deadline and a budget.",
    footer = {"%nExample:", "  myrmex grid economy --jobs tables --out brokers"})
public final class EconomyTool extends StudyTool<EconomyStudy> {
  @Mixin private JobOptions jobs = new JobOptions();

  public EconomyTool() {
    super("economy", EconomyStudy.SETTINGS, 10);
  }

  @Override
  EconomyStudy study(Scenario scenario, Workspace workspace, Summary summary) throws IOException {
    return new EconomyStudy(scenario, jobs.read("deadlines and budgets", workspace, summary));
  }

  @Override
  Stream<@Nullable Path> ownInputs() {
    return jobs.inputs();
  }

  @Override
  void addDetails(EconomyStudy study, long seed, Workspace workspace, Summary summary)
      throws IOException {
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
          for (JobOutcome job : study.outcomes(deadline, budget, seed)) {
            boolean ran = !Double.isNaN(job.end());
            csv.row(
                budget,
                deadline,
                job.job(),
                job.arrival(),
                job.deadline(),
                job.budget(),
                job.fate(),
                ran ? job.end() : "",
                ran ? job.cost() : "");
          }
        }
      }
    }
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("grid economy", SharingChapters::ofEconomy));
  }
}
