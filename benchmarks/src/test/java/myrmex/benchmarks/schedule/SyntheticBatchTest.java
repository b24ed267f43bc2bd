package myrmex.benchmarks.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import myrmex.core.Fleet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyntheticBatchTest {
  @TempDir Path folder;

  private List<String> tasks(int count) throws IOException {
    Path file = folder.resolve("tasks.csv");
    SyntheticBatch.writeTasks(file, count);
    return Files.readAllLines(file);
  }

  @Test
  void everyTaskHasATimeForEachTypeOfTheFleet() throws IOException {
    Path file = folder.resolve("fleet.csv");
    SyntheticBatch.writeFleet(file);
    Fleet fleet = Fleet.read(new ByteArrayInputStream(Files.readAllBytes(file)), "fleet.csv");
    List<String> lines = tasks(50);

    assertThat(fleet.size()).isEqualTo(1000);
    assertThat(lines.get(0))
        .isEqualTo(
            fleet.types().stream()
                .map(type -> ",duration." + type.name())
                .reduce("id,duration", String::concat));
    assertThat(lines.subList(1, lines.size()))
        .hasSize(50)
        .allMatch(line -> line.matches("task-\\d+(,\\d+\\.\\d{3}){21}"));
  }

  @Test
  void aShorterListIsTheStartOfALongerOne() throws IOException {
    assertThat(tasks(20).subList(0, 11)).isEqualTo(tasks(10));
  }
}
