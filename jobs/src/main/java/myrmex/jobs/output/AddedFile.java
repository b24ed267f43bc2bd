package myrmex.jobs.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import java.util.function.Predicate;
import myrmex.etl.table.Manifest;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.FileTree.Kind;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file that Myrmex writes into a folder as it stands. In a result's folder, it goes when that
 * result is replaced.
 */
public final class AddedFile {
  private static final int MARK_WITHIN_BYTES = 1024;

  /** Makes what the file holds. */
  @FunctionalInterface
  public interface Contents {
    byte[] get() throws IOException;
  }

  private final FileTree tree;
  private final Path file;
  private final Predicate<String> isOwn;

  /**
   * The file at a qualified path.
   *
   * @param isOwn whether Myrmex wrote an earlier one that starts with this text
   */
  public AddedFile(FileSystem fs, Path file, Predicate<String> isOwn) {
    this.tree = new FileTree(fs);
    this.file = file;
    this.isOwn = isOwn;
  }

  /** Refuses anything in its place that Myrmex did not write. */
  public void requireRoom() throws IOException {
    Kind kind = tree.kindOf(file);
    if (kind != Kind.ABSENT && (kind != Kind.FILE || !isOwn.test(start()))) {
      throw FileTree.inTheWay(file);
    }
  }

  private String start() throws IOException {
    try (InputStream in = tree.fs().open(file)) {
      return new String(in.readNBytes(MARK_WITHIN_BYTES), UTF_8);
    }
  }

  /** It appears whole, in place of an earlier one. */
  public void write(Contents contents) throws IOException, InterruptedException {
    Path folder = file.getParent();
    if (!OwnFiles.hasManifest(tree, folder)) {
      requireRoom();
      replace(file, contents.get());
      return;
    }
    try (OutputLock lock = new OutputLock(tree, folder)) {
      lock.recover();
      requireRoom();
      byte[] bytes = contents.get();
      list(new Path(folder, Manifest.FILE));
      replace(file, bytes);
    }
  }

  private void list(Path manifest) throws IOException {
    String listed;
    try (InputStream in = tree.fs().open(manifest)) {
      listed = new String(in.readAllBytes(), UTF_8);
    }
    if (listed.lines().noneMatch(file.getName()::equals)) {
      replace(manifest, (listed + file.getName() + "\n").getBytes(UTF_8));
    }
  }

  /** Deletes it, if it is there. */
  public void delete() throws IOException {
    requireRoom();
    tree.deleteFile(file);
  }

  private void replace(Path target, byte[] contents) throws IOException {
    FileSystem fs = tree.fs();
    Path draft = new Path(target.getParent(), "_draft-" + UUID.randomUUID());
    try {
      tree.write(draft, contents);
      // A local disk renames over a file, and HDFS does not.
      if (!fs.rename(draft, target) && !(fs.delete(target, false) && fs.rename(draft, target))) {
        throw new IOException("cannot write " + Paths.display(target));
      }
    } finally {
      fs.delete(draft, false);
    }
  }
}
