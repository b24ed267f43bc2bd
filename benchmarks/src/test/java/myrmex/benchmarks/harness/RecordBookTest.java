package myrmex.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordBookTest {
  @TempDir Path folder;

  private void offer(double record, int... machineOf) throws IOException {
    Path matrix = Files.writeString(folder.resolve("matrix"), "2.0 5.0\n4.0 3.0\n");
    Published instance = new Published("2x2/a.gz", matrix, 2.5, record);
    Problem problem = instance.read();
    new RecordBook(folder.resolve("records"), List.of(instance))
        .offer(instance, problem, Schedule.evaluate(problem, machineOf));
  }

  @Test
  void aScheduleWithinTheRecordsRoundingIsNotKept() throws IOException {
    offer(3.004, 0, 1);
    assertThat(folder.resolve("records")).doesNotExist();
  }

  @Test
  void onlyTheBestScheduleIsKept() throws IOException {
    offer(7, 0, 0);
    offer(7, 0, 1);
    offer(7, 1, 0);
    assertThat(folder.resolve("records/2x2/a.csv")).hasContent("task,machine\n0,0\n1,1\n");
    assertThat(folder.resolve("records/README.md"))
        .content()
        .contains("(2x2/a.csv) | 3.000 | 7.00 |");
  }
}
