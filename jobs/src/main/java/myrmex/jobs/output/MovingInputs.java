package myrmex.jobs.output;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.etl.table.Manifest;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Keeps a command from reading a result that is only partly moved into its folder. */
public final class MovingInputs {
  private MovingInputs() {}

  /** An input may be one stage of a chain, which moves with the folder above it. */
  public static void refuse(List<Path> inputs, Configuration conf) throws IOException {
    for (Path input : inputs) {
      FileSystem fs = input.getFileSystem(conf);
      Path folder = fs.makeQualified(input);
      refuse(fs, folder);
      if (!folder.isRoot()) {
        refuse(fs, folder.getParent());
      }
    }
  }

  private static void refuse(FileSystem fs, Path folder) throws IOException {
    try {
      if (!fs.exists(new Path(folder, Manifest.FILE))
          || fs.exists(new Path(folder, OwnFiles.SUCCESS))) {
        return;
      }
    } catch (AccessControlException e) {
      return; // HDFS says so of a file too. The stage names the input, if it cannot read it.
    }
    FileTree tree = new FileTree(fs);
    for (Path staged : Publication.stagingFolders(tree, folder)) {
      if (new Publication(tree, folder, staged).hasBegun()) {
        throw new BadInputException(
            Paths.display(folder)
                + " is being updated, or its update was interrupted. Nothing is lost: let that command finish, or run it again.");
      }
    }
  }
}
