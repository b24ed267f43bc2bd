package myrmex.jobs.pack;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.packing.PackIsland;
import myrmex.colony.packing.PackIslands;
import myrmex.colony.packing.PackProblem;
import myrmex.colony.packing.PackRound;
import myrmex.colony.packing.PackState;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.Workspace;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * One packing island for one round, on a GPU or on as many threads as the task has virtual cores.
 */
final class PackIslandMapper extends Mapper<IntWritable, NullWritable, NullWritable, NullWritable> {
  private static final Parcel<Order> ORDER = new Parcel<>(Order.class);
  private static final Parcel<PackState> RESULT = new Parcel<>(PackState.class);
  private static final int BASE_CONTAINER_MIB = 1024;
  private static final int CONTAINER_BYTES_PER_WEIGHT = 24;

  record Order(PackState state, PackRound round, String folder) {
    Path terrain() {
      return new Path(Paths.fromText(folder), "terrain");
    }

    Path resultOf(int island) {
      return new Path(Paths.fromText(folder), "island-" + island);
    }
  }

  /** Runs each round of one search as a job. */
  static PackIslands inJobs(Workspace workspace) {
    return (terrain, state, round) -> {
      Order order = new Order(state, round, Paths.textOf(workspace.scratch()));
      if (!workspace.fileSystem().exists(order.terrain())) {
        try (OutputStream out =
            new BufferedOutputStream(workspace.fileSystem().create(order.terrain()))) {
          SerializationUtils.serialize(terrain, out);
        }
      }
      Job job = workspace.engine().newJob("pack, round " + (round.number() + 1));
      NumberedTasks.configureAlone(job, round.islands(), PackIslandMapper.class);
      if (workspace.engine().isEmbedded()) {
        workspace.engine().shareCores(job.getConfiguration(), round.islands(), round.nanos() > 0);
      } else {
        long weights = (long) terrain.weights().series() * terrain.weights().dimensions();
        Engine.setUnlessGiven(
            job.getConfiguration(),
            MRJobConfig.MAP_MEMORY_MB,
            BASE_CONTAINER_MIB + ((weights * CONTAINER_BYTES_PER_WEIGHT) >> 20));
      }
      ORDER.send(order, job, workspace);
      workspace.engine().run(job);
      List<PackState> states = new ArrayList<>();
      while (states.size() < round.islands()) {
        states.add(RESULT.read(order.resultOf(states.size()), workspace.conf()));
      }
      return states;
    };
  }

  @Override
  protected void map(IntWritable island, NullWritable unused, Context context)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    Order order = ORDER.receive(conf);
    PackProblem terrain =
        SerializationUtils.deserialize(
            new BufferedInputStream(order.terrain().getFileSystem(conf).open(order.terrain())));
    try {
      RESULT.write(
          PackIsland.search(
              terrain,
              order.state(),
              order.round(),
              island.get(),
              conf.getInt(MRJobConfig.MAP_CPU_VCORES, 1)),
          order.resultOf(island.get()),
          context);
    } catch (GpuUnavailableException e) {
      throw Engine.gpuDemanded(e);
    }
  }
}
