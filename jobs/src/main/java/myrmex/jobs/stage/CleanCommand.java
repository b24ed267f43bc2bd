package myrmex.jobs.stage;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import myrmex.core.BadInputException;
import myrmex.etl.table.Manifest;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.FileTree;
import myrmex.jobs.output.OutputLock;
import myrmex.jobs.output.OwnFiles;
import myrmex.jobs.output.Publication;
import myrmex.report.ConsoleTable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code clean} command. */
@Command(
    name = "clean",
    description = "Deletes the result in DIR, and keeps every file that Myrmex did not write.",
    footer = {"%nExample:", "  myrmex clean results/forecast"})
public final class CleanCommand extends Configured implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The --out of a stage, or of run.")
  private Path given;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Configuration conf = new Configuration(getConf());
    Engine.usePlainLocalFiles(conf);
    FileTree tree = new FileTree(given.getFileSystem(conf));
    Path root = tree.fs().makeQualified(given);
    if (!tree.fs().exists(root)
        || tree.fs().getFileStatus(root).isFile()
        || !OwnFiles.hasManifest(tree, root)) {
      throw new BadInputException(
          Paths.display(root) + " holds no result; give the folder that was a command's --out.");
    }
    Path manifest = new Path(root, Manifest.FILE);
    int deleted;
    try (OutputLock lock = new OutputLock(tree, root)) {
      lock.recover();
      OwnFiles own = new OwnFiles(tree, root);
      own.delete();
      deleted = own.files().size();
      for (Path staged : Publication.stagingFolders(tree, root)) {
        tree.fs().delete(staged, true);
      }
      // Beside someone's files, it shows that Myrmex may write here again.
      tree.write(manifest, Manifest.of(List.of()));
    }
    if (tree.entries(root).keySet().equals(Set.of(Manifest.FILE))) {
      tree.deleteFile(manifest);
      tree.deleteIfEmpty(root);
    }
    new ConsoleTable().row("files deleted", deleted).print(spec.commandLine().getOut());
    return 0;
  }
}
