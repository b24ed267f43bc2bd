package myrmex.jobs.output;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Refuses a command whose result would replace its own input, by whatever name it reaches that.
 * Places are compared in their resolved spelling, with a slash at the end.
 */
final class InputGuard {
  private final Path root;
  private final Configuration conf;
  private final String output;
  private final boolean sameCommand;
  private final NavigableSet<String> replaced = new TreeSet<>();

  /**
   * A guard for what is in the output folder now.
   *
   * @param sameCommand whether this command made the earlier result. No command looks for results
   *     of its own kind below its input, so that may then contain the output folder.
   */
  InputGuard(FileTree tree, Path root, boolean sameCommand, Configuration conf) throws IOException {
    this.root = root;
    this.conf = conf;
    this.output = placeOf(Paths.resolved(root, conf));
    this.sameCommand = sameCommand;
    int prefix = placeOf(root.toString()).length();
    for (Path file : new OwnFiles(tree, root).files()) {
      replaced.add(output + file.toString().substring(prefix) + "/");
    }
    for (Path staged : Publication.stagingFolders(tree, root)) {
      replaced.add(output + staged.getName() + "/");
    }
  }

  private static String placeOf(String resolved) {
    return resolved.endsWith("/") ? resolved : resolved + "/";
  }

  void check(List<Path> inputs) throws IOException {
    if (replaced.isEmpty()) {
      return;
    }
    for (Path input : Paths.withMatches(inputs, conf)) {
      String place = placeOf(Paths.resolved(input, conf));
      if (!(sameCommand && output.startsWith(place) && !output.equals(place))) {
        requireUntouched(place, Paths.display(input));
      }
      Path qualified = input.getFileSystem(conf).makeQualified(input);
      if (qualified.toUri().getScheme().equals("file")) {
        checkLinksBelow(java.nio.file.Path.of(qualified.toUri().getPath()));
      }
    }
  }

  private void requireUntouched(String place, String name) {
    String below = replaced.ceiling(place);
    String above = replaced.floor(place);
    if ((below != null && below.startsWith(place)) || (above != null && place.startsWith(above))) {
      throw new BadInputException(
          "the new result would delete the input %s. Choose an --out other than %s."
              .formatted(name, Paths.display(root)));
    }
  }

  private void checkLinksBelow(java.nio.file.Path input) throws IOException {
    Files.walkFileTree(
        input,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(
              java.nio.file.Path folder, BasicFileAttributes attributes) throws IOException {
            if (folder.equals(input)) {
              return FileVisitResult.CONTINUE;
            }
            if (isHidden(folder)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            String place = placeOf(folder.toRealPath().toString());
            if (sameCommand && output.startsWith(place)) {
              return place.equals(output) || Files.isSymbolicLink(folder)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }
            requireUntouched(place, folder.toString());
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(java.nio.file.Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!isHidden(file) && Files.isSymbolicLink(file) && Files.exists(file)) {
              requireUntouched(placeOf(file.toFile().getCanonicalPath()), file.toString());
            }
            return FileVisitResult.CONTINUE;
          }

          /** What cannot be reached cannot be read either. */
          @Override
          public FileVisitResult visitFileFailed(java.nio.file.Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private static boolean isHidden(java.nio.file.Path path) {
    return Paths.isHidden(String.valueOf(path.getFileName()));
  }
}
