package myrmex.jobs.output;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import myrmex.jobs.engine.Paths;
import myrmex.workflows.state.FolderLock;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;

/** Keeps other commands out of an output folder, and out of the folders of its stages. */
public final class OutputLock implements Closeable {
  static final String FILE = "_myrmex.lock";

  private final FileTree tree;
  private final Path root;
  private final Set<Path> held = new HashSet<>();
  private final Deque<Closeable> releases = new ArrayDeque<>();

  /** Locks a folder that exists, or refuses at once. */
  public OutputLock(FileTree tree, Path root) throws IOException, InterruptedException {
    this.tree = tree;
    this.root = root;
    lock(root);
  }

  private void lock(Path folder) throws IOException, InterruptedException {
    Path file = new Path(folder, FILE);
    tree.requireMarkerOrNothing(file);
    String taken =
        "another command is writing %s. Run this one when that has ended."
            .formatted(Paths.display(folder));
    FolderLock.acquire(tree.fs(), file, taken).ifPresent(releases::push);
  }

  /** Locks the stages too, and finishes every move that a killed command has begun. */
  public void recover() throws IOException, InterruptedException {
    lockStages();
    Publication.finishAny(tree, root);
    lockStages();
    for (Path stage : new OwnFiles(tree, root).stages()) {
      Publication.finishAny(tree, stage);
    }
  }

  private void lockStages() throws IOException, InterruptedException {
    for (Path stage : new OwnFiles(tree, root).stages()) {
      if (held.add(stage)) {
        releases.push(() -> tree.deleteIfEmpty(stage));
        lock(stage);
      }
    }
  }

  @Override
  public void close() throws IOException {
    Closeable[] all = releases.toArray(Closeable[]::new);
    releases.clear();
    IOUtils.close(all);
  }
}
