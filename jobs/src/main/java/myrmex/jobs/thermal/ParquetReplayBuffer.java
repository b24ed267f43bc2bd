package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.NumberTable;
import myrmex.jobs.engine.TaskAttempt;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.agent.Experience;
import myrmex.learning.allocator.ReplayBuffer;
import myrmex.learning.allocator.Transition;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/**
 * A table {@code transitions} in a folder, with one file for each episode.
 *
 * @param rows those of a transition with its number
 * @param assembling takes rows in order, and adds their transitions to a list
 */
record ParquetReplayBuffer<T>(
    NumberTable table,
    BiFunction<T, Integer, List<double[]>> rows,
    Function<List<T>, Consumer<double[]>> assembling,
    Path folder,
    TaskAttempt attempt)
    implements ReplayBuffer<T> {
  static final NumberTable ALWAYS_ON = new NumberTable("transitions", Transition.COLUMNS);
  static final NumberTable SLEEPING = new NumberTable("transitions", Experience.COLUMNS);

  static ReplayBuffer<Transition> alwaysOn(Path folder, TaskAttempt attempt) {
    return new ParquetReplayBuffer<>(
        ALWAYS_ON, Transition::rows, into -> Transition.assembling(into::add), folder, attempt);
  }

  static ReplayBuffer<Experience> sleeping(Path folder, TaskAttempt attempt) {
    return new ParquetReplayBuffer<>(
        SLEEPING, Experience::rows, Experience::assembling, folder, attempt);
  }

  @Override
  public void put(int episode, List<T> transitions) throws IOException {
    List<double[]> all =
        IntStream.range(0, transitions.size())
            .boxed()
            .flatMap(i -> rows.apply(transitions.get(i), i).stream())
            .toList();
    attempt.writeWhole(fileOf(episode), draft -> table.write(attempt.conf(), draft, all));
  }

  @Override
  public List<T> get(int episode) throws IOException {
    List<T> transitions = new ArrayList<>();
    table.read(attempt.conf(), fileOf(episode), assembling.apply(transitions));
    return transitions;
  }

  private Path fileOf(int episode) {
    return table.fileIn(new Dataset(attempt.conf(), folder), episode);
  }

  /**
   * Copies so many episodes to the output, and leaves them, so that a run which is killed meanwhile
   * can still resume. Returns the rows.
   */
  static long publish(NumberTable table, Path folder, int episodes, Workspace workspace)
      throws IOException {
    Dataset from = new Dataset(workspace.conf(), folder);
    FileSystem fs = workspace.fileSystem();
    for (int episode = 0; episode < episodes; episode++) {
      FileUtil.copy(
          fs,
          table.fileIn(from, episode),
          fs,
          table.fileIn(workspace.tables(), episode),
          false,
          workspace.conf());
    }
    return workspace.tables().rows(table.name());
  }
}
