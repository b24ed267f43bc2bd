package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.NumberTable;
import myrmex.jobs.engine.TaskAttempt;
import myrmex.learning.allocator.ReplayBuffer;
import myrmex.learning.allocator.Transition;
import org.apache.hadoop.fs.Path;

/** A table {@code transitions} in a folder, with one file for each episode. */
record ParquetReplayBuffer(Path folder, TaskAttempt attempt) implements ReplayBuffer {
  static final NumberTable TABLE = new NumberTable("transitions", Transition.COLUMNS);

  @Override
  public void put(int episode, List<Transition> transitions) throws IOException {
    List<double[]> rows =
        IntStream.range(0, transitions.size())
            .boxed()
            .flatMap(i -> transitions.get(i).rows(i).stream())
            .toList();
    attempt.writeWhole(fileOf(episode), draft -> TABLE.write(attempt.conf(), draft, rows));
  }

  @Override
  public List<Transition> get(int episode) throws IOException {
    List<Transition> transitions = new ArrayList<>();
    TABLE.read(attempt.conf(), fileOf(episode), Transition.assembling(transitions::add));
    return transitions;
  }

  private Path fileOf(int episode) {
    return TABLE.fileIn(new Dataset(attempt.conf(), folder), episode);
  }
}
