package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.TrainedNetwork;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The checkpoints of the training. Earlier releases left a file for each network instead, in a
 * folder named by the fingerprint.
 */
final class TrainingCheckpoints {
  private static final ModelFile<TrainedNetwork> NETWORK_FILE =
      new ModelFile<>(TrainedNetwork.class, FormatVersion.FORECASTER, "forecast with --overwrite");

  private TrainingCheckpoints() {}

  /**
   * Turns any such files into a checkpoint. The shared one is deleted once that is whole, which
   * marks them as done.
   */
  static Checkpoints<ForecasterTraining.State> open(Workspace workspace, String fingerprint)
      throws IOException {
    Checkpoints<ForecasterTraining.State> checkpoints =
        new CheckpointFolder<>(
            workspace, ForecasterTraining.CHECKPOINT::read, ForecasterTraining.CHECKPOINT::write);
    Path earlier = new Path(workspace.checkpoints(), fingerprint);
    if (workspace.fileSystem().exists(new Path(earlier, ForecasterTraining.SHARED))) {
      Map<String, TrainedNetwork> networks = new TreeMap<>();
      for (FileStatus file :
          workspace
              .fileSystem()
              .listStatus(earlier, path -> path.getName().matches("shared|cluster-[0-9]+"))) {
        try (InputStream in = workspace.fileSystem().open(file.getPath())) {
          networks.put(
              file.getPath().getName(), NETWORK_FILE.read(in, Paths.display(file.getPath())));
        }
      }
      checkpoints.save(new ForecasterTraining.State(fingerprint, 1, networks));
      workspace.fileSystem().delete(new Path(earlier, ForecasterTraining.SHARED), false);
    }
    return checkpoints;
  }
}
