package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.JobRequest;
import myrmex.learning.thermal.ThermalModel;
import org.apache.hadoop.fs.Path;

/** The policy in the folder of {@code --policy}. */
record StoredPolicy(Path folder, TrainedPolicy policy) {
  /** Refuses one that was trained with another model. */
  static StoredPolicy read(Path folder, ThermalModel model, Path modelFolder, Workspace workspace)
      throws IOException {
    TrainedPolicy policy = TrainStage.POLICY.read(folder, "--policy", workspace);
    if (!policy.belongsTo(model)) {
      throw mismatch(workspace.nameOf(folder), workspace.nameOf(modelFolder));
    }
    return new StoredPolicy(folder, policy);
  }

  static BadInputException mismatch(String policy, String model) {
    return new BadInputException(
        "the policy in %s does not match the model in %s: it was trained with another. Give that --model, or run thermal train with this one."
            .formatted(policy, model));
  }

  /** The log's test jobs, without the days that the policy was trained on. */
  List<JobRequest> unseen(JobLog log, Path jobs, Workspace workspace) {
    List<JobRequest> unseen = policy.unseen(log.test());
    if (unseen.isEmpty()) {
      throw new BadInputException(
          "the policy in %s was trained on the last days of %s. Give the --jobs, --largest-job and --until of its training, or a later log."
              .formatted(workspace.nameOf(folder), workspace.nameOf(jobs)));
    }
    return unseen;
  }
}
