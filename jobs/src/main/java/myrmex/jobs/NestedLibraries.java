package myrmex.jobs;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Copies the job jar's libraries into a package's {@code lib/}, which ships without the largest.
 * {@code bin/myrmex} runs this at its first start, since a Java runtime has no {@code jar} tool.
 */
final class NestedLibraries {
  private NestedLibraries() {}

  /** The arguments are the job jar and the folder. */
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        DirectoryStream<Path> libraries = Files.newDirectoryStream(jar.getPath("lib"))) {
      for (Path library : libraries) {
        Files.copy(library, Path.of(args[1], library.getFileName().toString()), REPLACE_EXISTING);
      }
    }
  }
}
