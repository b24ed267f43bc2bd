package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import myrmex.core.CsvOutput;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.engine.TrainingBudget;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.Curriculum;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.room.Scenario;
import myrmex.learning.thermal.ThermalModel;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Trains an allocator with one MapReduce job for each round, and keeps the best round's network.
 */
record TrainStage(RoomPlan plan, Curriculum curriculum) implements Stage {
  static final StoredModel<Allocator> POLICY =
      new StoredModel<>(Allocator.FILE, "policy.json", "thermal train");

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    ThermalModel model = plan.readModel(workspace);
    LoggedJobs jobs = plan.readJobs(model, workspace);
    Scenario scenario = plan.scenario(model, jobs.log().training(), workspace);
    // A resumed run finds its rounds again, unless the model or the jobs have changed.
    Path checkpoints =
        new Path(workspace.checkpoints(), Long.toHexString(ModelFile.fingerprint(scenario)));
    QNetwork network = QNetwork.untrained(curriculum.seed());
    double untrained = curriculum.check(scenario, network);
    List<Lesson.Learned> rounds = new ArrayList<>();
    for (int round = 0; round < curriculum.rounds(); round++) {
      rounds.add(
          learn(
              new Lesson(scenario, curriculum, round, network, Paths.textOf(checkpoints)),
              workspace));
      network = rounds.get(round).network();
    }
    Lesson.Learned best =
        Collections.max(rounds, Comparator.comparingDouble(Lesson.Learned::reward));
    POLICY.write(Allocator.trainedIn(scenario, best.network()), workspace);
    writeCurve(rounds, workspace);

    int episodes = curriculum.rounds() * curriculum.episodes();
    Summary summary = plan.summary("thermal train", scenario.size(), List.of(), workspace);
    jobs.addTo(summary, scenario.jobs());
    return summary
        .putAll(curriculum)
        .put("episodes_per_round", curriculum.episodes())
        .put("episodes", episodes)
        .show("episodes", episodes)
        .put("best_round", rounds.indexOf(best) + 1)
        .put("reward", best.reward())
        .put("untrained_reward", untrained)
        .show(
            "reward",
            "%.3f after round %d; %.3f untrained, which is the greedy rule"
                .formatted(best.reward(), rounds.indexOf(best) + 1, untrained))
        .put(
            "tables",
            Map.of(Lesson.TRANSITIONS.name(), keepTransitions(checkpoints, episodes, workspace)));
  }

  private Lesson.Learned learn(Lesson lesson, Workspace workspace)
      throws IOException, InterruptedException {
    boolean resumed = workspace.fileSystem().exists(lesson.result());
    if (!resumed) {
      Job job = workspace.engine().newJob("thermal train, round " + (lesson.round() + 1));
      NumberedTasks.configure(job, curriculum.episodes());
      job.setMapperClass(RolloutMapper.class);
      job.setMapOutputKeyClass(NullWritable.class);
      job.setMapOutputValueClass(DoubleWritable.class);
      job.setReducerClass(LearningReducer.class);
      job.setNumReduceTasks(1);
      job.setOutputFormatClass(NullOutputFormat.class);
      job.setSpeculativeExecution(false);
      TrainingBudget.giveReducers(job.getConfiguration());
      Lesson.PARCEL.send(lesson, job, workspace);
      workspace.engine().run(job);
    }
    Lesson.Learned learned = Lesson.LEARNED.read(lesson.result(), workspace.conf());
    workspace.progress(
        "thermal train: round %d of %d%s, reward %.3f"
            .formatted(
                lesson.round() + 1,
                curriculum.rounds(),
                resumed ? " was finished earlier" : "",
                learned.reward()));
    return learned;
  }

  private void writeCurve(List<Lesson.Learned> rounds, Workspace workspace) throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "learning-curve.csv",
            List.of(
                "round",
                "episodes",
                "exploration",
                "replayed_transitions",
                "loss",
                "exploring_reward",
                "reward"))) {
      for (int round = 0; round < rounds.size(); round++) {
        Lesson.Learned learned = rounds.get(round);
        csv.row(
            round + 1,
            (round + 1) * curriculum.episodes(),
            curriculum.exploration(round),
            learned.transitions(),
            learned.loss(),
            learned.exploringReward(),
            learned.reward());
      }
    }
  }

  /**
   * They are copied, so that a run which is killed meanwhile can still resume. Returns the rows.
   */
  private static long keepTransitions(Path checkpoints, int episodes, Workspace workspace)
      throws IOException {
    Dataset from = new Dataset(workspace.conf(), checkpoints);
    FileSystem fs = workspace.fileSystem();
    for (int episode = 0; episode < episodes; episode++) {
      FileUtil.copy(
          fs,
          Lesson.TRANSITIONS.fileIn(from, episode),
          fs,
          Lesson.TRANSITIONS.fileIn(workspace.tables(), episode),
          false,
          workspace.conf());
    }
    return workspace.tables().rows(Lesson.TRANSITIONS.name());
  }
}
