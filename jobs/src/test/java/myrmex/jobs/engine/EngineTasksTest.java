package myrmex.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads and a MapReduce job give the same results, and the same errors. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class EngineTasksTest {
  @Parameter boolean asJob;
  @TempDir Path folder;
  private Engine engine;
  private EngineTasks tasks;

  private record Square(int refused) implements IndexedTask<Integer> {
    @Override
    public Integer run(int index, int cores) {
      if (index == refused) {
        throw new BadInputException("task " + index + " is at fault.");
      }
      return index * index;
    }
  }

  private record Letter() implements FileTask<String> {
    @Override
    public String run(int index, TaskAttempt attempt) {
      return Character.toString('a' + index);
    }
  }

  private record Join() implements FileTask.Reduction<String, String> {
    @Override
    public String run(List<String> results, TaskAttempt attempt) {
      return String.join("", results);
    }
  }

  @BeforeEach
  void start() throws IOException {
    Configuration conf = new Configuration();
    conf.setBoolean(EngineTasks.ALWAYS_JOBS, asJob);
    engine = new Engine(conf, new PrintWriter(Writer.nullWriter()));
    tasks = new EngineTasks(engine, new org.apache.hadoop.fs.Path(folder.toUri()));
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void resultsComeInTheOrderOfTheirNumbers() throws Exception {
    assertThat(tasks.map(TaskGroup.of("squares", 5), new Square(-1)))
        .containsExactly(0, 1, 4, 9, 16);
    assertThat(tasks.mapAndReduce(TaskGroup.of("letters", 11), new Letter(), new Join()))
        .isEqualTo("abcdefghijk");
    assertThat(tasks.map(TaskGroup.of("none", 0), new Square(-1))).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aTasksRefusalReachesTheCaller() {
    assertThatThrownBy(() -> tasks.map(TaskGroup.of("squares", 3), new Square(1)))
        .isInstanceOf(BadInputException.class)
        .hasMessage("task 1 is at fault.");
  }
}
