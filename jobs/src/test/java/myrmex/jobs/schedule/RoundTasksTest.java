package myrmex.jobs.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import myrmex.colony.Budget;
import myrmex.colony.Harvest;
import myrmex.colony.Islands;
import myrmex.colony.Nest;
import myrmex.colony.Problem;
import myrmex.colony.Round;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.colony.Terrain;
import myrmex.etl.TaskDriver;
import myrmex.gpu.Device;
import myrmex.jobs.engine.NumberedTasks;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mapper and the reducer of a round, without a job around them. */
class RoundTasksTest {
  @TempDir private Path folder;

  @Test
  void islandsThatFinishInAnyOrderMergeAsTheLibraryMergesThem() throws Exception {
    Solution byTasks = solve(this::runTasks);
    assertThat(byTasks.schedule())
        .usingRecursiveComparison()
        .isEqualTo(solve(Islands.onThreads(1)).schedule());
    assertThat(byTasks.steps()).isEqualTo(2000L * 2 * 3 * 3);
  }

  private static Solution solve(Islands islands) throws IOException, InterruptedException {
    return new Scheduler()
        .budget(Budget.ofSteps(2000, 2, 3, 3))
        .device(Device.CPU)
        .islands(islands)
        .solve(Problem.ofMatrix(Matrices.TIMES));
  }

  private Harvest runTasks(Terrain terrain, Nest nest, Round round)
      throws IOException, InterruptedException {
    Job job = Job.getInstance();
    RoundFiles files =
        new RoundFiles(new org.apache.hadoop.fs.Path(folder.toUri()), job.getConfiguration());
    files.announce(job.getConfiguration());
    files.write(RoundFiles.TERRAIN, terrain::writeTo);
    files.write(RoundFiles.NEST, nest::writeTo);
    files.write(RoundFiles.ROUND, round::writeTo);
    FileOutputFormat.setOutputPath(job, files.folder());
    NumberedTasks.configure(job, round.islands());

    List<TaskDriver.Pair> shuffled = new ArrayList<>();
    for (InputSplit split : new NumberedTasks().getSplits(job)) {
      TaskDriver.map(
          new IslandMapper(),
          new NumberedTasks(),
          split,
          TaskDriver.attempt(job.getConfiguration(), 0),
          (island, harvest) -> shuffled.add(TaskDriver.Pair.of(island, harvest)));
    }
    assertThat(shuffled).hasSize(round.islands());
    Collections.reverse(shuffled);

    List<BytesWritable> merged = new ArrayList<>();
    IntWritable.Comparator byIsland = new IntWritable.Comparator();
    TaskDriver.reduce(
        new HarvestReducer(),
        shuffled,
        IntWritable.class,
        BytesWritable.class,
        byIsland,
        byIsland,
        (unused, harvest) -> merged.add(harvest));
    assertThat(merged).hasSize(1);
    return RoundFiles.decode(merged.get(0));
  }
}
