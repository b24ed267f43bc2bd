package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.InputStream;
import myrmex.core.search.Checkpoints;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.TrainingCheckpoint;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The checkpoints of the training. Format version 1 may have a folder instead, with a file for each
 * network.
 */
final class TrainingCheckpoints {
  private TrainingCheckpoints() {}

  /**
   * Turns the shared network of such a folder into a checkpoint, and deletes it once that is whole.
   */
  static Checkpoints<TrainingCheckpoint.State> open(Workspace workspace) throws IOException {
    Checkpoints<TrainingCheckpoint.State> checkpoints =
        new CheckpointFolder<>(
            workspace,
            (in, name) -> TrainingCheckpoint.FILE.read(in, name).state(),
            TrainingCheckpoint.FILE::write);
    FileSystem fs = workspace.fileSystem();
    if (fs.exists(workspace.checkpoints())) {
      for (FileStatus folder : fs.listStatus(workspace.checkpoints())) {
        Path file = new Path(folder.getPath(), ForecasterTraining.SHARED);
        if (folder.isDirectory() && fs.exists(file)) {
          try (InputStream in = fs.open(file)) {
            checkpoints.save(TrainingCheckpoint.NETWORK_FILE.read(in, Paths.display(file)).state());
          }
          fs.delete(file, false);
        }
      }
    }
    return checkpoints;
  }
}
