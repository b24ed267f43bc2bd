package myrmex.jobs.stage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The folder named by {@code --out}. Results are built in a hidden folder inside it and moved into
 * place at the end, so a failed command leaves an earlier result as it was. A manifest lists what
 * Myrmex wrote, and nothing else is ever deleted.
 */
final class OutputFolder {
  private static final String MANIFEST = "_myrmex";
  private static final String SUCCESS = "_SUCCESS";
  private static final String STAGING_PREFIX = "_staging-";

  private final FileSystem fs;
  private final Path root;
  private final Path staging;
  private final boolean existed;

  private OutputFolder(FileSystem fs, Path root) throws IOException {
    this.fs = fs;
    this.root = root;
    this.staging = new Path(root, STAGING_PREFIX + UUID.randomUUID());
    this.existed = fs.exists(root);
  }

  /** Checks that the folder may be written without harm to {@code inputs}, and claims it. */
  static OutputFolder claim(Path out, boolean overwrite, List<Path> inputs, Configuration conf)
      throws IOException {
    FileSystem fs = out.getFileSystem(conf);
    OutputFolder folder = new OutputFolder(fs, fs.makeQualified(out));
    if (folder.existed) {
      folder.requireReplaceable(overwrite);
      folder.requireInputsSurvive(inputs, conf);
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
    return folder;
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
      String holds = present.contains(SUCCESS) ? "an earlier result" : "an unfinished run";
      throw new BadInputException(
          "%s holds %s. Add --overwrite to replace it, or choose another --out."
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
            "--overwrite would delete the input %s. Choose an --out other than %s."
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

  /** How to name {@code path} to the user once the staged files have moved. */
  String finalName(Path path) {
    return Paths.display(path).replace("/" + staging.getName(), "");
  }

  /** Marks a staged subfolder as a whole result of its own. */
  void seal(Path folder) throws IOException {
    writeManifest(folder, entries(folder));
    fs.create(new Path(folder, SUCCESS)).close();
  }

  /** Replaces the earlier result, if any, with the staged one. */
  void publish() throws IOException {
    SortedSet<String> old = readManifest();
    SortedSet<String> fresh = entries(staging);
    for (String entry : fresh) {
      if (!old.contains(entry) && fs.exists(new Path(root, entry))) {
        throw new BadInputException(
            "%s/%s is in the way, and Myrmex did not write it. Move it, or choose another --out."
                .formatted(name(), entry));
      }
    }
    fs.delete(new Path(root, SUCCESS), false);
    for (String entry : old) {
      fs.delete(new Path(root, entry), true);
    }
    writeManifest(root, fresh);
    for (String entry : fresh) {
      if (!fs.rename(new Path(staging, entry), new Path(root, entry))) {
        throw new IOException("cannot move " + entry + " into " + name());
      }
    }
    for (String entry : entries(root)) {
      if (entry.startsWith(STAGING_PREFIX)) {
        fs.delete(new Path(root, entry), true);
      }
    }
    fs.create(new Path(root, SUCCESS)).close();
  }

  /** Removes every trace of a command that did not finish. */
  void abandon() throws IOException {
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
    try (InputStream in = fs.open(new Path(root, MANIFEST))) {
      names.retainAll(new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
    }
    return names;
  }

  private void writeManifest(Path folder, SortedSet<String> entries) throws IOException {
    try (OutputStream out = fs.create(new Path(folder, MANIFEST))) {
      for (String entry : entries) {
        out.write((entry + "\n").getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
