package myrmex.yarn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cluster's classes, parsed and verified once for all drivers and containers. Loading them is
 * most of the work of a small job.
 *
 * @param jars what a class path must start with, or Java ignores the archive
 */
record ClassArchive(Path folder, List<Path> jars) {
  /** The JVM option that lists the classes of one process. */
  String recordInto(String name) {
    return "-XX:DumpLoadedClassList=" + folder.resolve(name + ".classes");
  }

  /** The JVM option that uses the archive. */
  String use() {
    return "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
  }

  /** Archives the classes that have been recorded. */
  void write() throws IOException, InterruptedException {
    Set<String> classes = new LinkedHashSet<>();
    try (Stream<Path> lists = Files.list(folder)) {
      for (Path list : lists.toList()) {
        Files.readAllLines(list).stream()
            .filter(line -> !line.contains("myrmex/"))
            // The numbers differ between processes.
            .forEach(line -> classes.add(line.replaceFirst(" id: .*", "")));
      }
    }
    Path list = Files.write(folder.resolve("all"), classes);
    new Command(jars, List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, use()))
        .run()
        .assertSucceeded();
  }
}
