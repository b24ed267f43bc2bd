package myrmex.jobs.stage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The folder named by {@code --out}. Results are built in a hidden folder inside it and moved into
 * place at the end, so a failed command leaves an earlier result as it was. A manifest lists what
 * Myrmex wrote, and nothing else is ever deleted.
 */
final class OutputFolder {
  /** What to do about an earlier run in the folder. */
  enum Mode {
    REFUSE,
    OVERWRITE,
    RESUME,
    APPEND
  }

  static final String CHECKPOINTS = "_checkpoints";
  static final String MANIFEST = "_myrmex";
  private static final String SUCCESS = "_SUCCESS";
  private static final String STAGING_PREFIX = "_staging-";

  /** Lists what is staged, from the moment that it starts to replace the earlier result. */
  private static final String READY = "_ready";

  private final FileSystem fs;
  private final Mode mode;
  private final Path root;
  private final Path staging;
  private final boolean existed;
  private boolean adopted;

  private OutputFolder(FileSystem fs, Path root, Mode mode) throws IOException {
    this.mode = mode;
    this.fs = fs;
    this.root = root;
    this.staging = new Path(root, STAGING_PREFIX + UUID.randomUUID());
    this.existed = fs.exists(root);
  }

  /**
   * Checks that the folder may be written without harm to {@code inputs}, and claims it. It is
   * empty if there is nothing to resume, because the same command has already finished there.
   */
  static Optional<OutputFolder> claim(
      Path out, Mode mode, Invocation invocation, List<Path> inputs, Configuration conf)
      throws IOException {
    FileSystem fs = out.getFileSystem(conf);
    OutputFolder folder = new OutputFolder(fs, fs.makeQualified(out), mode);
    if (folder.existed) {
      folder.requireReplaceable(mode != Mode.REFUSE);
      folder.finishPublishing();
      folder.requireInputsSurvive(inputs, conf);
      if (mode == Mode.RESUME
          && !folder.adoptUnfinished(invocation)
          && folder.isSealed(folder.root)) {
        folder.requireSameWork(invocation, folder.root, Set.of());
        return Optional.empty();
      }
    }
    try {
      if (!fs.mkdirs(folder.staging)) {
        throw new IOException("no permission to write there");
      }
    } catch (IOException e) {
      throw new BadInputException(
          "cannot create %s: %s. Choose another --out.".formatted(folder.name(), e.getMessage()),
          e);
    }
    if (!fs.exists(new Path(folder.root, MANIFEST))) {
      folder.writeManifest(folder.root, new TreeSet<>());
    }
    invocation.writeTo(fs, folder.staging);
    return Optional.of(folder);
  }

  /**
   * Takes over what the latest killed run had staged. Should that run still live, it then fails.
   */
  private boolean adoptUnfinished(Invocation invocation) throws IOException {
    FileStatus[] staged = stagingFolders();
    Arrays.sort(staged, Comparator.comparingLong(FileStatus::getModificationTime).reversed());
    for (FileStatus earlier : staged) {
      if (fs.exists(new Path(earlier.getPath(), Invocation.FILE))) {
        requireSameWork(invocation, earlier.getPath(), Invocation.MAY_CHANGE_MIDWAY);
        adopted = fs.rename(earlier.getPath(), staging);
        return adopted;
      }
    }
    return false;
  }

  private FileStatus[] stagingFolders() throws IOException {
    return fs.listStatus(root, path -> path.getName().startsWith(STAGING_PREFIX));
  }

  /** A run that was killed while it moved its result in holds the only whole copy. */
  private void finishPublishing() throws IOException {
    for (FileStatus staged : stagingFolders()) {
      if (fs.exists(new Path(staged.getPath(), READY))) {
        moveIn(staged.getPath());
      }
    }
  }

  private void requireSameWork(Invocation invocation, Path folder, Set<String> ignored)
      throws IOException {
    Optional<String> difference =
        Invocation.readFrom(fs, folder)
            .map(earlier -> invocation.differenceFrom(earlier, ignored))
            .orElse(Optional.of("its options are not recorded"));
    if (difference.isPresent()) {
      throw new BadInputException(
          "%s holds another run: %s. Give the same options to resume it, or --overwrite to replace it."
              .formatted(name(), difference.get()));
    }
  }

  private void requireReplaceable(boolean overwrite) throws IOException {
    if (!fs.getFileStatus(root).isDirectory()) {
      throw new BadInputException(name() + " is a file; --out needs a folder.");
    }
    SortedSet<String> present = entries(root);
    if (present.isEmpty()) {
      return;
    }
    if (!present.contains(MANIFEST)) {
      throw new BadInputException(
          name() + " holds files that Myrmex did not write. Give --out a new or empty folder.");
    }
    if (!overwrite) {
      String holds =
          present.contains(SUCCESS)
              ? "an earlier result. Add"
              : "an unfinished run. Add --resume to continue it or";
      throw new BadInputException(
          "%s holds %s --overwrite to replace it, or choose another --out."
              .formatted(name(), holds));
    }
  }

  private void requireInputsSurvive(List<Path> inputs, Configuration conf) throws IOException {
    String folder = Paths.resolved(root, conf);
    SortedSet<String> replaced = readManifest();
    for (Path input : Paths.withMatches(inputs, conf)) {
      String inside = Paths.resolved(input, conf) + "/";
      if ((!replaced.isEmpty() && inside.equals(folder + "/"))
          || replaced.stream().anyMatch(entry -> inside.startsWith(folder + "/" + entry + "/"))) {
        throw new BadInputException(
            "the new result would delete the input %s. Choose an --out other than %s."
                .formatted(Paths.display(input), name()));
      }
    }
  }

  FileSystem fileSystem() {
    return fs;
  }

  Path staging() {
    return staging;
  }

  String name() {
    return Paths.display(root);
  }

  boolean appends() {
    return mode == Mode.APPEND;
  }

  /** The result that an append adds to. */
  Optional<Path> earlier() throws IOException {
    return appends() && !readManifest().isEmpty() ? Optional.of(root) : Optional.empty();
  }

  /** How to name {@code path} to the user once the staged files have moved. */
  String finalName(Path path) {
    return Paths.display(path).replace("/" + staging.getName(), "");
  }

  /** Starts a subfolder for a stage of a chain. */
  void begin(Path folder) throws IOException {
    writeManifest(folder, new TreeSet<>());
  }

  boolean isSealed(Path folder) throws IOException {
    return fs.exists(new Path(folder, SUCCESS));
  }

  /**
   * Deletes what a killed run had half written there. Checkpoints and the stages of a chain stay.
   */
  void clearLeftovers(Path folder) throws IOException {
    for (FileStatus entry : fs.listStatus(folder)) {
      boolean isStage = entry.isDirectory() && fs.exists(new Path(entry.getPath(), MANIFEST));
      if (!isStage
          && !Set.of(CHECKPOINTS, MANIFEST, Invocation.FILE).contains(entry.getPath().getName())) {
        fs.delete(entry.getPath(), true);
      }
    }
  }

  /** Whether {@code --resume} would save any work. */
  boolean holdsProgress() throws IOException {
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

  boolean isResumed() {
    return adopted;
  }

  /** Marks a staged subfolder as a whole result of its own. */
  void seal(Path folder) throws IOException {
    SortedSet<String> written = entries(folder);
    written.remove(MANIFEST);
    writeManifest(folder, written);
    fs.create(new Path(folder, SUCCESS)).close();
  }

  /** Replaces the earlier result, if any, with the staged one. */
  void publish() throws IOException {
    SortedSet<String> old = readManifest();
    if (!fs.exists(new Path(staging, Invocation.FILE))) {
      throw new IOException(
          "another command has written " + name() + " meanwhile. Run this one again.");
    }
    SortedSet<String> fresh = entries(staging);
    for (String entry : fresh) {
      if (!old.contains(entry) && fs.exists(new Path(root, entry))) {
        throw new BadInputException(
            "%s/%s is in the way, and Myrmex did not write it. Move it, or choose another --out."
                .formatted(name(), entry));
      }
    }
    Path pending = new Path(staging, READY + ".pending");
    writeLines(pending, fresh);
    move(pending, new Path(staging, READY));
    moveIn(staging);
  }

  /** Can be repeated from any point at which it was cut off. */
  private void moveIn(Path staged) throws IOException {
    SortedSet<String> fresh = new TreeSet<>(readLines(new Path(staged, READY)));
    fs.delete(new Path(root, SUCCESS), false);
    for (String entry : readManifest()) {
      if (!fresh.contains(entry)) {
        fs.delete(new Path(root, entry), true);
      }
    }
    writeManifest(root, fresh);
    for (String entry : entries(staged)) {
      if (fresh.contains(entry)) {
        fs.delete(new Path(root, entry), true);
        move(new Path(staged, entry), new Path(root, entry));
      }
    }
    fs.create(new Path(root, SUCCESS)).close();
    for (FileStatus leftover : stagingFolders()) {
      fs.delete(leftover.getPath(), true);
    }
  }

  private void move(Path from, Path to) throws IOException {
    if (!fs.rename(from, to)) {
      throw new IOException("cannot move " + from.getName() + " into " + name());
    }
  }

  /** Removes every trace of a command that did not finish. */
  void abandon() throws IOException {
    if (fs.exists(new Path(staging, READY))) {
      return;
    }
    fs.delete(staging, true);
    if (entries(root).equals(new TreeSet<>(List.of(MANIFEST)))) {
      fs.delete(existed ? new Path(root, MANIFEST) : root, true);
    }
  }

  private SortedSet<String> entries(Path folder) throws IOException {
    SortedSet<String> names = new TreeSet<>();
    Arrays.stream(fs.listStatus(folder)).forEach(entry -> names.add(entry.getPath().getName()));
    return names;
  }

  /** Only names that are really in the folder: an edited manifest cannot point outside it. */
  private SortedSet<String> readManifest() throws IOException {
    SortedSet<String> names = entries(root);
    if (!names.contains(MANIFEST)) {
      return new TreeSet<>();
    }
    names.retainAll(readLines(new Path(root, MANIFEST)));
    return names;
  }

  private List<String> readLines(Path file) throws IOException {
    try (InputStream in = fs.open(file)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }

  private void writeManifest(Path folder, SortedSet<String> entries) throws IOException {
    writeLines(new Path(folder, MANIFEST), entries);
  }

  private void writeLines(Path file, SortedSet<String> entries) throws IOException {
    try (OutputStream out = fs.create(file)) {
      for (String entry : entries) {
        out.write((entry + "\n").getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
