package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What the job jar holds, and what it leaves to the cluster. */
class JobJarIT {
  @Test
  void everyClassIsMyrmexsOwnOrRelocated() throws IOException {
    assertThat(classesIn(Build.JOB_JAR))
        .contains("myrmex/jobs/Myrmex.class")
        .allMatch(name -> name.startsWith("myrmex/"))
        .noneMatch(name -> name.contains("org/apache/hadoop/"));
  }

  @Test
  void onlyLibrariesThatCannotBeRelocatedAreNested() throws IOException {
    assertThat(entriesOf(Build.JOB_JAR))
        .filteredOn(name -> name.endsWith(".jar"))
        .anyMatch(name -> name.matches("lib/jcuda-natives-.*-linux-x86_64\\.jar"))
        .anyMatch(name -> name.matches("lib/nd4j-native-.*-linux-x86_64\\.jar"))
        .noneMatch(
            name ->
                name.matches(
                    "lib/(hadoop|parquet|commons-(?!collections4)|jackson-(core|databind)|picocli|myrmex|slf4j).*"));
  }

  @Test
  void everyLibraryOfTheLauncherIsInTheJarOrComesWithHadoop() throws IOException {
    Set<String> packed = new HashSet<>(entriesOf(Build.JOB_JAR));
    Set<String> hadoop = classesIn(Build.hadoop());
    for (Path library : Build.launcher()) {
      if (!packed.contains("lib/" + library.getFileName())) {
        assertThat(classesIn(library))
            .as("classes of %s that a cluster would lack", library.getFileName())
            .filteredOn(name -> !hadoop.contains(name))
            .filteredOn(name -> !packed.contains(name) && !packed.contains("myrmex/shaded/" + name))
            .isEmpty();
      }
    }
  }

  /** Otherwise the tests on the cluster would prove nothing about the jar. */
  @Test
  void theTestClusterHasNoneOfMyrmexsClassesOrLibraries() throws IOException {
    assertThat(classesIn(Build.hadoop()))
        .contains("org/apache/hadoop/util/RunJar.class")
        .noneMatch(
            name -> name.matches("(myrmex|picocli|jcuda|org/apache/parquet|com/github/luben)/.*"));
  }

  private static Set<String> classesIn(List<Path> jars) throws IOException {
    Set<String> classes = new HashSet<>();
    for (Path jar : jars) {
      classes.addAll(classesIn(jar));
    }
    return classes;
  }

  private static List<String> classesIn(Path jar) throws IOException {
    return entriesOf(jar).stream()
        .filter(name -> name.endsWith(".class"))
        .filter(name -> !name.startsWith("META-INF/") && !name.equals("module-info.class"))
        .toList();
  }

  private static List<String> entriesOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
