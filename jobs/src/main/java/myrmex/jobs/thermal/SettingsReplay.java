package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.advice.Advice;
import myrmex.learning.advice.PowerSaving;
import myrmex.learning.advice.Scheduler;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.JobSampler;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Period;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Study;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.AdvisedSaving;
import myrmex.report.thermal.SleepRoom;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Replays a job log on the servers that are advised on, under the settings that are written. */
record SettingsReplay(
    Path jobs,
    TimeRange range,
    @Nullable Path policy,
    double mostWaitS,
    @Nullable Integer coresPerServer,
    Assumptions assumed,
    CoolingCurve cooling) {
  List<Path> folders() {
    return Stream.of(jobs, policy).filter(Objects::nonNull).toList();
  }

  AdvisedSaving run(
      Advice advice,
      ThermalModel model,
      Path modelFolder,
      double load,
      RewardWeights reward,
      Workspace workspace)
      throws IOException, InterruptedException {
    StoredPolicy stored =
        policy == null ? null : StoredPolicy.read(policy, model, modelFolder, workspace);
    if (stored != null && !(stored.policy() instanceof SleepAllocator)) {
      throw new BadInputException(
          "the policy in %s was trained without --sleep. Leave --policy out, or run thermal train --sleep."
              .formatted(workspace.nameOf(stored.folder())));
    }
    int cores =
        coresPerServer != null
            ? coresPerServer
            : RoomSettings.coresToSleepWith(model, jobs, workspace);
    // The site takes its racks from the model.
    RoomSize size = new RoomSize(1, advice.learned().size(), cores);
    JobSampler sampler =
        RoomSettings.sample(
            jobs, range, size, size.cores(), JobSampler.Selection.LATEST, workspace);
    JobLog log = sampler.log();
    Scenario scenario =
        new Scenario(
            model,
            size,
            cooling,
            reward,
            log.training(),
            UtilisationDrift.NONE,
            load,
            RoomSettings.SLEEP_DAYS);
    Site site =
        Site.ofLearned(
            scenario, advice.learned(), FitTool.inletEffect(modelFolder, workspace), assumed);
    Period heldOut =
        Period.of(log.onDaysOf(stored == null ? log.test() : stored.unseen(log, jobs, workspace)));
    Study training =
        new Study(site, Period.of(log.onDaysOf(log.training())), load, scenario.days(), mostWaitS);
    Study test = new Study(site, heldOut, load, scenario.days(), mostWaitS);
    SleepAllocator agent = stored == null ? null : (SleepAllocator) stored.policy();
    return new AdvisedSaving(
        SleepRoom.of(test),
        size.coresPerServer(),
        Math.min(heldOut.days(), scenario.days()),
        sampler.counts().overLargestJob(),
        agent == null ? null : agent.mostWaitS(),
        PowerSaving.of(
            training, test, advice.scheduler() == Scheduler.SLURM, agent, workspace.tasks()));
  }
}
