package myrmex.jobs.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A user's files and links, scattered through a folder, and what each held. */
final class ForeignFiles {
  private static final List<String> NAMES =
      List.of(
          "notes%d.txt",
          "x%d.parquet",
          "part-9%04d.parquet",
          ".hidden%d",
          "_staging-%d",
          "_draft-%d",
          "a: [%d]*\nb");

  private final Random random;
  private final Path elsewhere;
  private final Map<Path, String> contents = new HashMap<>();
  private int made;

  /** Links lead into {@code elsewhere}. */
  ForeignFiles(long seed, Path elsewhere) throws IOException {
    this.random = new Random(seed);
    this.elsewhere = Files.createDirectories(elsewhere);
    keep(Files.writeString(elsewhere.resolve("part-00000.parquet"), "linked"));
  }

  /** Adds something to each folder but those in which a command is staging its work. */
  void scatter(Path root) throws IOException {
    List<Path> folders;
    try (Stream<Path> all = Files.walk(root)) {
      folders =
          all.filter(path -> Files.isDirectory(path, NOFOLLOW_LINKS))
              .filter(path -> !path.toString().matches("(?s).*/_staging-[-0-9a-f]{36}.*"))
              .filter(path -> !contents.containsKey(path))
              .sorted()
              .toList();
    }
    for (Path folder : folders) {
      add(folder);
    }
  }

  private void add(Path folder) throws IOException {
    Path path = folder.resolve(NAMES.get(random.nextInt(NAMES.size())).formatted(made++));
    switch (random.nextInt(7)) {
      case 0 -> Files.createSymbolicLink(path, elsewhere);
      case 1 -> Files.createSymbolicLink(path, elsewhere.resolve("part-00000.parquet"));
      case 2 -> Files.createSymbolicLink(path, Path.of("missing"));
      case 3 -> Files.createDirectory(path);
      case 4 -> add(Files.createDirectory(path));
      default -> Files.writeString(path, "mine " + made);
    }
    keep(path);
  }

  void keep(Path path) throws IOException {
    contents.put(path, describe(path));
  }

  private static String describe(Path path) throws IOException {
    if (Files.isSymbolicLink(path)) {
      return "a link to " + Files.readSymbolicLink(path);
    }
    return Files.isDirectory(path) ? "a folder" : Files.exists(path) ? Files.readString(path) : "";
  }

  boolean has(Path path) {
    return contents.containsKey(path);
  }

  void assertUnchanged(Object after) throws IOException {
    for (Map.Entry<Path, String> entry : contents.entrySet()) {
      assertThat(describe(entry.getKey()))
          .as("%s after %s", entry.getKey(), after)
          .isEqualTo(entry.getValue());
    }
    assertThat(elsewhere.toFile().list()).containsExactly("part-00000.parquet");
  }
}
