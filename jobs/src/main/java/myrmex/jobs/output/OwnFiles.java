package myrmex.jobs.output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import myrmex.etl.table.Manifest;
import myrmex.jobs.output.FileTree.Kind;
import org.apache.hadoop.fs.Path;

/**
 * What Myrmex wrote in an output folder, and so may delete. The stages of a chain answer for their
 * own folders. It walks what is really there, so neither a link nor an edited manifest leads out.
 */
public final class OwnFiles {
  public static final String SUCCESS = "_SUCCESS";

  private final FileTree tree;

  /** In an order that can be cut off anywhere: each manifest follows all that it lists. */
  private final Set<Path> files = new LinkedHashSet<>();

  /** Each follows those inside it. */
  private final Set<Path> folders = new LinkedHashSet<>();

  private final List<Path> stages = new ArrayList<>();

  /** Those below {@code root}, without its own manifest. */
  public OwnFiles(FileTree tree, Path root) throws IOException {
    this.tree = tree;
    if (hasManifest(tree, root)) {
      addResult(root);
    }
  }

  public static boolean hasManifest(FileTree tree, Path folder) throws IOException {
    return tree.kindOf(new Path(folder, Manifest.FILE)) == Kind.FILE;
  }

  /** The manifest of a staged folder: all that it holds, and the earlier files that it keeps. */
  static byte[] manifestOf(FileTree tree, Path folder, Collection<String> kept) throws IOException {
    Set<String> paths = new HashSet<>(kept);
    kept.forEach(file -> paths.add(file.substring(0, file.lastIndexOf('/') + 1)));
    list(tree, folder, "", paths);
    paths.removeAll(Set.of("", Manifest.FILE));
    return Manifest.of(paths);
  }

  private static void list(FileTree tree, Path folder, String prefix, Set<String> paths)
      throws IOException {
    for (Map.Entry<String, Kind> entry : tree.entries(folder).entrySet()) {
      String path = prefix + entry.getKey();
      Path child = FileTree.child(folder, entry.getKey());
      if (entry.getValue() == Kind.FILE) {
        paths.add(path);
      } else if (entry.getValue() == Kind.FOLDER) {
        paths.add(path + "/");
        if (hasManifest(tree, child)) {
          paths.add(path + "/" + Manifest.FILE);
        } else {
          list(tree, child, path + "/", paths);
        }
      }
    }
  }

  private void addResult(Path folder) throws IOException {
    Path success = new Path(folder, SUCCESS);
    if (tree.kindOf(success) == Kind.FILE && tree.fs().getFileStatus(success).getLen() == 0) {
      files.add(success);
    }
    addListed(Manifest.read(tree.fs(), new Path(folder, Manifest.FILE)), folder, "");
  }

  private void addListed(Manifest manifest, Path folder, String prefix) throws IOException {
    for (Map.Entry<String, Kind> entry : tree.entries(folder).entrySet()) {
      String path = prefix + entry.getKey();
      Path child = FileTree.child(folder, entry.getKey());
      if (entry.getValue() == Kind.FILE && !path.equals(Manifest.FILE)) {
        if (manifest.owns(path, child, tree.fs().getConf())) {
          files.add(child);
        }
      } else if (entry.getValue() == Kind.FOLDER && manifest.lists(path + "/")) {
        if (manifest.lists(path + "/" + Manifest.FILE) && hasManifest(tree, child)) {
          stages.add(child);
          addResult(child);
          files.add(new Path(child, Manifest.FILE));
        } else {
          addListed(manifest, child, path + "/");
        }
        folders.add(child);
      }
    }
  }

  public Set<Path> files() {
    return files;
  }

  /** The folders of a chain's stages, each of which can also be some command's {@code --out}. */
  List<Path> stages() {
    return stages;
  }

  /** Whether nothing would be left of this path after {@link #delete}. */
  boolean coverWholly(Path path) throws IOException {
    if (!folders.contains(path)) {
      return files.contains(path);
    }
    for (String name : tree.entries(path).keySet()) {
      if (!coverWholly(FileTree.child(path, name))) {
        return false;
      }
    }
    return true;
  }

  /** Leaves out some of them. */
  void spare(Predicate<Path> spared) {
    files.removeIf(spared);
    folders.removeIf(spared);
  }

  /** Deletes the files, and the folders that are then empty. */
  public void delete() throws IOException {
    for (Path file : files) {
      tree.deleteFile(file);
    }
    for (Path folder : folders) {
      tree.deleteIfEmpty(folder);
    }
  }
}
