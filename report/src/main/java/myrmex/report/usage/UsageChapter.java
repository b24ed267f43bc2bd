package myrmex.report.usage;

import java.io.IOException;
import myrmex.report.Figures;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The findings on a job log, and after them a chapter for each of its tables. */
public final class UsageChapter {
  private UsageChapter() {}

  public static Section of(UsageResult result, ResultFiles files) throws IOException {
    Section section =
        new Section("Usage")
            .say(
                "%s ended, after %s core-hours%s.",
                Words.count(result.jobs(), "run"),
                Figures.amount(result.coreHours()),
                result.gpuHours() > 0
                    ? " and " + Figures.amount(result.gpuHours()) + " GPU-hours"
                    : "");
    Long running = result.runningJobs();
    if (running != null && running > 0) {
      section.say(
          "%s at the end of the log, and %s only towards the load.",
          Words.count(running, "job still runs", "jobs still run"),
          running == 1 ? "counts" : "count");
    }
    if (result.findings().isEmpty()) {
      section.say("Nothing that this log shows is bad enough to be a finding.");
    }
    for (Finding finding : result.findings()) {
      section.advise(
          new Section.Advice(
              finding.headline(), finding.detail(), finding.action(), finding.chapter()));
    }
    LoadChapter load = new LoadChapter(result, files);
    return section
        .then(load.ofCluster())
        .then(load.addTo(SharesChapter.ofQueues(files)))
        .then(SharesChapter.ofUsers(files))
        .then(SharesChapter.ofAccounts(files))
        .then(WaitsChapter.of(result, files))
        .then(WasteChapter.of(result, files))
        .then(NodesChapter.of(files));
  }
}
