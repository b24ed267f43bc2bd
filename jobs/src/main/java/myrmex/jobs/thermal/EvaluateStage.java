package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.room.Request;
import myrmex.learning.room.Scenario;
import myrmex.learning.thermal.ThermalModel;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Runs a trained policy and the rules on the same arrivals, with one map task for each seed. */
record EvaluateStage(RoomPlan plan, Path policy, int seeds, long firstSeed) implements Stage {
  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    ThermalModel model = plan.readModel(workspace);
    Allocator allocator = TrainStage.POLICY.read(policy, "--policy", workspace);
    if (!allocator.belongsTo(model)) {
      throw new BadInputException(
          "the policy in %s does not match the model in %s: it was trained with another. Give that --model, or run thermal train with this one."
              .formatted(workspace.nameOf(policy), workspace.nameOf(plan.model())));
    }
    LoggedJobs jobs = plan.readJobs(model, workspace);
    List<Request> unseen = allocator.unseen(jobs.log().test());
    if (unseen.isEmpty()) {
      throw new BadInputException(
          "the policy in %s was trained on the last days of %s. Give the --jobs and --largest-job of its training, or a later log."
              .formatted(workspace.nameOf(policy), workspace.nameOf(plan.jobs())));
    }
    Scenario scenario = plan.scenario(model, unseen, workspace);
    Comparison comparison = new Comparison(scenario, trials(scenario, allocator, workspace));
    comparison.writeFiles(workspace);

    Summary summary =
        plan.summary("thermal evaluate", scenario.size(), List.of(policy), workspace)
            .put("seed", firstSeed)
            .put("seeds", seeds);
    jobs.addTo(summary, unseen);
    boolean byForecaster =
        Summary.storedText(policy, "/utilisation", workspace.conf()).contains("forecaster");
    if (!allocator.reward().equals(plan.reward())
        || !allocator.cooling().equals(plan.cooling())
        || byForecaster != (plan.forecaster() != null)) {
      summary.remark(
          "caution",
          "the policy was trained with another --reward or --cooling, or differs in --forecaster");
    }
    return comparison.addTo(summary);
  }

  private List<TrialMapper.Trial> trials(
      Scenario scenario, Allocator allocator, Workspace workspace)
      throws IOException, InterruptedException {
    workspace.progress("thermal evaluate: simulating");
    TrialMapper.Order order =
        new TrialMapper.Order(
            scenario, allocator.network(), firstSeed, Paths.textOf(workspace.scratch()));
    Job job = workspace.engine().newJob("thermal evaluate");
    NumberedTasks.configureAlone(job, seeds, TrialMapper.class);
    TrialMapper.ORDER.send(order, job, workspace);
    workspace.engine().run(job);
    List<TrialMapper.Trial> trials = new ArrayList<>();
    for (int number = 0; number < seeds; number++) {
      trials.add(TrialMapper.TRIAL.read(order.resultOf(number), workspace.conf()));
    }
    return trials;
  }
}
