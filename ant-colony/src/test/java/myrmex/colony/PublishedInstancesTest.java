package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Braun et al.'s twelve instances, against figures that were computed apart from Myrmex. */
class PublishedInstancesTest {
  @Test
  void minMinAndTheBoundGiveTheKnownFigures() throws Exception {
    Path folder = Path.of(System.getProperty("myrmex.data", "../../shared/data"), "etc");
    assumeTrue(Files.isDirectory(folder), "the published instances are not in " + folder);
    List<String[]> known =
        Files.readAllLines(folder.resolve("records.csv")).stream()
            .filter(line -> line.startsWith("512x16/"))
            .map(line -> line.split(",", -1))
            .toList();
    assertThat(known).hasSize(12);
    for (String[] row : known) {
      try (Reader text = Files.newBufferedReader(folder.resolve(row[0]))) {
        Solution solution = Instances.minMin(EtcFile.read(text, row[0]));
        assertThat(solution.makespan())
            .as(row[0])
            .isCloseTo(Double.parseDouble(row[1]), within(0.01));
        assertThat(solution.lowerBound())
            .as(row[0])
            .isCloseTo(Double.parseDouble(row[2]), withinPercentage(0.001));
      }
    }
  }
}
