package myrmex.jobs.schedule;

import java.io.IOException;
import myrmex.colony.Harvest;
import myrmex.colony.Islands;
import myrmex.colony.Nest;
import myrmex.colony.Round;
import myrmex.colony.Terrain;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.jspecify.annotations.Nullable;

/** Runs each round of one search as a job: a map task for each island, and one reducer. */
final class MapReduceIslands implements Islands {
  private static final int BASE_CONTAINER_MIB = 1024;
  private static final int CONTAINER_BYTES_PER_PAIR = 256;

  private final Workspace workspace;
  private final RoundFiles files;

  /** A search for a cost may have two terrains, one after the other. */
  private @Nullable Terrain written;

  MapReduceIslands(Workspace workspace) {
    this.workspace = workspace;
    this.files = new RoundFiles(workspace.scratch(), workspace.conf());
  }

  @Override
  public Harvest run(Terrain terrain, Nest nest, Round round)
      throws IOException, InterruptedException {
    if (!terrain.equals(written)) {
      files.write(RoundFiles.TERRAIN, terrain::writeTo);
      written = terrain;
    }
    files.write(RoundFiles.NEST, nest::writeTo);
    files.write(RoundFiles.ROUND, round::writeTo);
    Path output = new Path(files.folder(), "harvest");
    workspace.fileSystem().delete(output, true);
    workspace.engine().run(job(terrain, round, output));
    return readHarvest(workspace.reducerFileIn(output));
  }

  private Job job(Terrain terrain, Round round, Path output) throws IOException {
    Job job = workspace.engine().newJob("schedule, round " + (round.number() + 1));
    NumberedTasks.configure(job, round.islands());
    job.setMapperClass(IslandMapper.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setReducerClass(HarvestReducer.class);
    job.setNumReduceTasks(1);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, output);
    job.setSpeculativeExecution(false);

    Configuration conf = job.getConfiguration();
    files.announce(conf);
    conf.setInt(MRJobConfig.IO_SORT_MB, 1); // One record a task: there is nothing to sort.
    conf.setFloat(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, 1);
    if (workspace.engine().isEmbedded()) {
      workspace.engine().shareCores(conf, round.islands(), round.isTimed());
    } else {
      long mib = BASE_CONTAINER_MIB + (((long) terrain.size() * CONTAINER_BYTES_PER_PAIR) >> 20);
      Engine.setUnlessGiven(conf, MRJobConfig.MAP_MEMORY_MB, mib);
      Engine.setUnlessGiven(conf, MRJobConfig.REDUCE_MEMORY_MB, mib);
    }
    return job;
  }

  private Harvest readHarvest(Path file) throws IOException {
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(workspace.conf(), SequenceFile.Reader.file(file))) {
      BytesWritable bytes = new BytesWritable();
      if (!reader.next(NullWritable.get(), bytes)) {
        throw new IOException("no island reported in " + file);
      }
      return RoundFiles.decode(bytes);
    }
  }
}
