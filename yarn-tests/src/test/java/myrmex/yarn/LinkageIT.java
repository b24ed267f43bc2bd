package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.util.RunJar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job jar behind the oldest Hadoop and its libraries, which come first on the class path. */
class LinkageIT {
  /** Parts of ND4J that Myrmex never calls: protobuf as JSON, and quantiles of distributions. */
  private static final Pattern UNUSED =
      Pattern.compile(
          "org/nd4j/shade/protobuf/util/JsonFormat\\S* uses com/google/gson/JsonParser parseReader .*"
              + "|org/nd4j/linalg/api/rng/distribution/impl/\\w+ uses \\S+/Erf erfInv .*");

  @Test
  void whatLinksOnTheNewestHadoopLinksOnTheOldest(@TempDir Path folder) throws IOException {
    RunJar.unJar(Build.JOB_JAR.toFile(), folder.toFile(), Pattern.compile("lib/.*"));
    List<Path> own;
    try (Stream<Path> nested = Files.list(folder.resolve("lib"))) {
      own = Stream.concat(Stream.of(Build.JOB_JAR), nested).toList();
    }
    List<String> broken = new ArrayList<>();
    try (ClassPath newest = behind(Build.hadoop(), own);
        ClassPath oldest = behind(Build.oldestHadoop(), own)) {
      for (Path jar : own) {
        for (ClassPath.Reference reference : ClassPath.referencesIn(jar)) {
          if (!oldest.resolves(reference) && newest.resolves(reference)) {
            broken.add(reference.toString());
          }
        }
      }
    }

    assertThat(broken).filteredOn(UNUSED.asMatchPredicate().negate()).isEmpty();
  }

  private static ClassPath behind(List<Path> hadoop, List<Path> own) throws IOException {
    return new ClassPath(Stream.concat(hadoop.stream(), own.stream()).toList());
  }
}
