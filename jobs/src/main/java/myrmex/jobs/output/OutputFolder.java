package myrmex.jobs.output;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import myrmex.core.BadInputException;
import myrmex.etl.table.Manifest;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The folder named by {@code --out}, which one command holds at a time. Results are built in a
 * hidden folder inside it and moved into place at the end, so a failed command leaves an earlier
 * result as it was.
 */
public final class OutputFolder implements Closeable {
  /** What to do about an earlier run in the folder. */
  public enum Mode {
    REFUSE,
    OVERWRITE,
    RESUME,
    APPEND
  }

  public static final String CHECKPOINTS = "_checkpoints";

  private final FileSystem fs;
  private final FileTree tree;
  private final Mode mode;
  private final Path root;
  private final Path staging;
  private final boolean existed;
  private final OutputLock lock;

  /** For each staged folder, the earlier files that it keeps, by their relative paths. */
  private final Map<Path, List<String>> kept = new HashMap<>();

  private boolean adopted;
  private boolean continuesVersion1;
  private boolean startsAgain;

  /** Makes the folder if need be, and locks it. */
  public OutputFolder(Path out, Mode mode, Configuration conf)
      throws IOException, InterruptedException {
    this.mode = mode;
    this.fs = out.getFileSystem(conf);
    this.tree = new FileTree(fs);
    this.root = fs.makeQualified(out);
    this.staging = Publication.newStagingFolder(root);
    this.existed = fs.exists(root);
    if (existed) {
      requireOwnOrEmpty();
    }
    try {
      makeFolder(root);
      this.lock = new OutputLock(tree, root);
    } catch (IOException e) {
      throw cannotCreate(e);
    }
  }

  private void makeFolder(Path folder) throws IOException {
    if (!fs.mkdirs(folder)) {
      throw new IOException("no permission to write there");
    }
  }

  private BadInputException cannotCreate(IOException e) {
    return new BadInputException(
        "cannot create %s: %s. Choose another --out.".formatted(name(), e.getMessage()), e);
  }

  private void requireOwnOrEmpty() throws IOException {
    if (!fs.getFileStatus(root).isDirectory()) {
      throw new BadInputException(name() + " is a file; --out needs a folder.");
    }
    if (!entries().isEmpty() && !OwnFiles.hasManifest(tree, root)) {
      throw new BadInputException(
          name() + " holds files that Myrmex did not write. Give --out a new or empty folder.");
    }
  }

  private Set<String> entries() throws IOException {
    Set<String> names = new HashSet<>(tree.entries(root).keySet());
    names.remove(OutputLock.FILE);
    return names;
  }

  /**
   * Checks that the folder may be written without harm to {@code inputs}, and starts the staging
   * folder. Returns false if there is nothing to resume, because the same command has finished.
   *
   * @param stageChecksInput whether to take over an unfinished run even if its input has changed
   */
  public boolean prepare(
      Invocation invocation, List<Path> inputs, boolean stageChecksInput, Configuration conf)
      throws IOException, InterruptedException {
    if (mode == Mode.REFUSE) {
      requireNoRun();
    }
    if (!Publication.stagingFolders(tree, root).isEmpty()) {
      // A move that is finished next deletes the result before it.
      requireInputsSurvive(invocation, inputs, conf);
    }
    lock.recover();
    requireInputsSurvive(invocation, inputs, conf);
    if (mode == Mode.RESUME
        && !adoptUnfinished(invocation, stageChecksInput)
        && !startsAgain
        && isSealed(root)) {
      requireSameWork(invocation, root, Set.of());
      return false;
    }
    try {
      if (!OwnFiles.hasManifest(tree, root)) {
        begin(root);
      }
      makeFolder(staging);
    } catch (IOException e) {
      throw cannotCreate(e);
    }
    continuesVersion1 =
        adopted
            && Invocation.readFrom(fs, staging).filter(Invocation::isBegunByVersion1).isPresent();
    (continuesVersion1 ? invocation.continuingVersion1() : invocation).writeTo(fs, staging);
    return true;
  }

  /** Whether the unfinished run that was taken over was begun by format version 1. */
  public boolean continuesVersion1() {
    return continuesVersion1;
  }

  private void requireNoRun() throws IOException {
    if (Manifest.in(fs, root).map(Manifest::isCleaned).orElse(true)
        && Publication.stagingFolders(tree, root).isEmpty()) {
      return;
    }
    String holds =
        isSealed(root)
            ? "an earlier result. Add"
            : "an unfinished run. Add --resume to continue it or";
    throw new BadInputException(
        "%s holds %s --overwrite to replace it, or choose another --out.".formatted(name(), holds));
  }

  private void requireInputsSurvive(Invocation invocation, List<Path> inputs, Configuration conf)
      throws IOException {
    boolean sameCommand = Invocation.readFrom(fs, root).map(invocation::hasCommandOf).orElse(true);
    new InputGuard(tree, root, sameCommand, conf).check(inputs);
  }

  /** Takes over what the latest killed run had staged. */
  private boolean adoptUnfinished(Invocation invocation, boolean stageChecksInput)
      throws IOException {
    List<FileStatus> staged = new ArrayList<>();
    for (Path folder : Publication.stagingFolders(tree, root)) {
      staged.add(fs.getFileStatus(folder));
    }
    staged.sort(Comparator.comparingLong(FileStatus::getModificationTime).reversed());
    for (FileStatus earlier : staged) {
      if (fs.exists(new Path(earlier.getPath(), Invocation.FILE))) {
        requireSameWork(invocation, earlier.getPath(), Invocation.MAY_CHANGE_MIDWAY);
        startsAgain =
            !stageChecksInput
                && Invocation.readFrom(fs, earlier.getPath())
                    .flatMap(before -> invocation.differenceFrom(before, Invocation.STOPPING_RULES))
                    .isPresent();
        adopted = !startsAgain && fs.rename(earlier.getPath(), staging);
        return adopted;
      }
    }
    return false;
  }

  private void requireSameWork(Invocation invocation, Path folder, Set<String> ignored)
      throws IOException {
    Optional<String> difference =
        Invocation.readFrom(fs, folder)
            .map(earlier -> invocation.differenceFrom(earlier, ignored))
            .orElse(Optional.of("its options are not recorded"));
    if (difference.isPresent()) {
      throw new BadInputException(
          "%s holds another run: %s. Give the same options and input to resume it, or --overwrite to replace it."
              .formatted(name(), difference.get()));
    }
  }

  public FileSystem fileSystem() {
    return fs;
  }

  public Path staging() {
    return staging;
  }

  public String name() {
    return Paths.display(root);
  }

  public boolean appends() {
    return mode == Mode.APPEND;
  }

  /** The result that an append adds to. */
  public Optional<Path> earlier() throws IOException {
    return appends() && !new OwnFiles(tree, root).files().isEmpty()
        ? Optional.of(root)
        : Optional.empty();
  }

  /** How to name {@code path} to the user once the staged files have moved. */
  public String finalName(Path path) {
    return Paths.display(path).replace("/" + staging.getName(), "");
  }

  /** Marks a folder as one that Myrmex is filling. */
  public void begin(Path folder) throws IOException {
    tree.write(new Path(folder, Manifest.FILE), new byte[0]);
  }

  public boolean isSealed(Path folder) throws IOException {
    return fs.exists(new Path(folder, OwnFiles.SUCCESS));
  }

  /**
   * Deletes what a killed run had half written there. Checkpoints and the stages of a chain stay.
   */
  public void clearLeftovers(Path folder) throws IOException {
    for (FileStatus entry : fs.listStatus(folder)) {
      boolean isStage = entry.isDirectory() && OwnFiles.hasManifest(tree, entry.getPath());
      if (!isStage
          && !Set.of(CHECKPOINTS, Manifest.FILE, Invocation.FILE)
              .contains(entry.getPath().getName())) {
        fs.delete(entry.getPath(), true);
      }
    }
  }

  /** Whether {@code --resume} would save any work. */
  public boolean holdsProgress() throws IOException {
    if (adopted || fs.exists(new Path(staging, CHECKPOINTS))) {
      return true;
    }
    for (FileStatus entry : fs.listStatus(staging)) {
      if (entry.isDirectory() && isSealed(entry.getPath())) {
        return true;
      }
    }
    return false;
  }

  /** Whether an unfinished run was passed over, because its input has changed. */
  public boolean startsAgain() {
    return startsAgain;
  }

  public boolean isResumed() {
    return adopted;
  }

  /** Makes earlier files part of a staged folder's result, without a copy. */
  public void keep(Path folder, List<String> relativePaths) {
    kept.put(folder, relativePaths);
  }

  /** Marks a staged subfolder as a whole result of its own. */
  public void seal(Path folder) throws IOException {
    tree.write(
        new Path(folder, Manifest.FILE),
        OwnFiles.manifestOf(tree, folder, kept.getOrDefault(folder, List.of())));
    tree.write(new Path(folder, OwnFiles.SUCCESS), new byte[0]);
  }

  /** Replaces the earlier result, if any, with the staged one. */
  public void publish() throws IOException {
    // Where the file system has no locks.
    if (!fs.exists(new Path(staging, Invocation.FILE))) {
      throw new IOException(
          "another command has written " + name() + " meanwhile. Run this one again.");
    }
    new Publication(tree, root, staging).run(kept.getOrDefault(staging, List.of()));
  }

  /** Removes every trace of a command that did not finish. */
  public void abandon() throws IOException {
    if (new Publication(tree, root, staging).hasBegun()) {
      return;
    }
    fs.delete(staging, true);
    if (entries().equals(Set.of(Manifest.FILE))) {
      tree.deleteFile(new Path(root, Manifest.FILE));
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
    if (!existed) {
      tree.deleteIfEmpty(root);
    }
  }
}
