package myrmex.jobs.output;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import myrmex.etl.table.Manifest;
import myrmex.jobs.output.FileTree.Kind;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;

/**
 * The move of a staged result into its output folder. It can be repeated from any point at which it
 * was cut off: the name of the new manifest in the staging folder tells how far it has come.
 */
public record Publication(FileTree tree, Path root, Path staged) {
  private static final String STAGING_PREFIX = "_staging-";

  /** The earlier result is being deleted. */
  private static final String READY = "_ready";

  /** The earlier result is gone, and the new one is moving in. */
  private static final String MOVING = "_moving";

  static Path newStagingFolder(Path root) {
    return new Path(root, STAGING_PREFIX + UUID.randomUUID());
  }

  public static List<Path> stagingFolders(FileTree tree, Path root) throws IOException {
    return tree.entries(root).entrySet().stream()
        .filter(entry -> entry.getValue() == Kind.FOLDER)
        .map(Map.Entry::getKey)
        .filter(Manifest.STAGING.asMatchPredicate())
        .map(name -> new Path(root, name))
        .toList();
  }

  /** A run that was killed while it moved its result in holds the only whole copy. */
  static void finishAny(FileTree tree, Path root) throws IOException {
    for (Path staged : stagingFolders(tree, root)) {
      Publication publication = new Publication(tree, root, staged);
      if (publication.hasBegun()) {
        publication.finish();
      }
    }
  }

  boolean hasBegun() throws IOException {
    return has(READY) || has(MOVING);
  }

  private boolean has(String name) throws IOException {
    return tree.fs().exists(new Path(staged, name));
  }

  /**
   * Changes nothing if a file that Myrmex did not write is in the way.
   *
   * @param kept the earlier files that are part of the new result, by their relative paths
   */
  void run(Collection<String> kept) throws IOException {
    requireRoom(new OwnFiles(tree, root));
    Path pending = new Path(staged, READY + ".pending");
    tree.write(pending, OwnFiles.manifestOf(tree, staged, kept));
    tree.move(pending, new Path(staged, READY));
    finish();
  }

  private void finish() throws IOException {
    Path manifest = new Path(staged, MOVING);
    if (!has(MOVING)) {
      OwnFiles earlier = earlierFiles();
      requireRoom(earlier);
      earlier.delete();
      tree.move(new Path(staged, READY), manifest);
    }
    tree.requireMarkerOrNothing(new Path(root, OwnFiles.SUCCESS));
    moveContents(staged, root);
    try (InputStream in = tree.fs().open(manifest)) {
      tree.write(new Path(root, Manifest.FILE), in.readAllBytes());
    }
    tree.write(new Path(root, OwnFiles.SUCCESS), new byte[0]);
    for (Path leftover : stagingFolders(tree, root)) {
      tree.fs().delete(leftover, true);
    }
  }

  /** With a manifest of version 1, entries were replaced one by one, so some may be new. */
  private OwnFiles earlierFiles() throws IOException {
    OwnFiles earlier = new OwnFiles(tree, root);
    Manifest fresh = Manifest.read(tree.fs(), new Path(staged, READY));
    if (!fresh.isFileByFile()) {
      for (String name : tree.entries(root).keySet()) {
        if (fresh.lists(name) && !has(name)) {
          String moved = FileTree.child(root, name) + "/";
          earlier.spare(path -> (path + "/").startsWith(moved));
        }
      }
    } else {
      spareKept(earlier, fresh, staged, root);
    }
    return earlier;
  }

  /** A file that the new manifest lists and that was not staged is kept from the earlier result. */
  private void spareKept(OwnFiles earlier, Manifest fresh, Path from, Path to) throws IOException {
    Set<Path> kept = new HashSet<>();
    for (String entry : fresh.entries()) {
      Path source = FileTree.child(from, entry);
      Path target = FileTree.child(to, entry);
      if (entry.endsWith("/" + Manifest.FILE) && tree.kindOf(source) == Kind.FILE) {
        spareKept(
            earlier, Manifest.read(tree.fs(), source), source.getParent(), target.getParent());
      } else if (!entry.endsWith("/")
          && earlier.files().contains(target)
          && tree.kindOf(source) == Kind.ABSENT) {
        kept.add(target);
      }
    }
    earlier.spare(kept::contains);
  }

  private void requireRoom(OwnFiles earlier) throws IOException {
    tree.requireMarkerOrNothing(new Path(root, OwnFiles.SUCCESS));
    requireRoom(staged, root, earlier);
  }

  private void requireRoom(Path from, Path to, OwnFiles earlier) throws IOException {
    for (String name : toMove(from)) {
      Path source = FileTree.child(from, name);
      Path target = FileTree.child(to, name);
      if (areFolders(source, target)) {
        requireRoom(source, target, earlier);
      } else if (tree.kindOf(target) != Kind.ABSENT && !earlier.coverWholly(target)) {
        throw FileTree.inTheWay(target);
      }
    }
  }

  /** A folder moves at one go, unless someone's files have kept its namesake in place. */
  private void moveContents(Path from, Path to) throws IOException {
    for (String name : toMove(from)) {
      Path source = FileTree.child(from, name);
      Path target = FileTree.child(to, name);
      if (tree.kindOf(target) == Kind.ABSENT) {
        tree.move(source, target);
      } else if (areFolders(source, target)) {
        moveContents(source, target);
      } else if (!isCopy(source, target)) {
        throw FileTree.inTheWay(target);
      }
    }
  }

  private List<String> toMove(Path folder) throws IOException {
    List<String> names = new ArrayList<>(tree.entries(folder).keySet());
    names.removeAll(folder.equals(staged) ? Set.of(READY, MOVING) : Set.of());
    names.sort(Comparator.comparing(OwnFiles.SUCCESS::equals));
    return names;
  }

  private boolean areFolders(Path source, Path target) throws IOException {
    return tree.kindOf(source) == Kind.FOLDER && tree.kindOf(target) == Kind.FOLDER;
  }

  /** An object store renames by a copy and a delete, between which a command can be killed. */
  private boolean isCopy(Path source, Path target) throws IOException {
    if (tree.kindOf(source) != Kind.FILE || tree.kindOf(target) != Kind.FILE) {
      return false;
    }
    try (InputStream one = tree.fs().open(source);
        InputStream other = tree.fs().open(target)) {
      return IOUtils.contentEquals(one, other);
    }
  }
}
