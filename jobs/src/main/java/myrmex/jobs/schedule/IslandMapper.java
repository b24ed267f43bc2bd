package myrmex.jobs.schedule;

import java.io.IOException;
import myrmex.colony.Harvest;
import myrmex.colony.Island;
import myrmex.colony.Nest;
import myrmex.colony.Round;
import myrmex.colony.Terrain;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.jobs.engine.Engine;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;

/** One island for one round, on a GPU or on as many threads as the task has virtual cores. */
final class IslandMapper extends Mapper<IntWritable, NullWritable, IntWritable, BytesWritable> {
  @Override
  protected void map(IntWritable island, NullWritable unused, Context context)
      throws IOException, InterruptedException {
    RoundFiles files = RoundFiles.of(context.getConfiguration());
    try {
      Harvest harvest =
          Island.search(
              files.read(RoundFiles.TERRAIN, Terrain::readFrom),
              files.read(RoundFiles.NEST, Nest::readFrom),
              files.read(RoundFiles.ROUND, Round::readFrom),
              island.get(),
              context.getConfiguration().getInt(MRJobConfig.MAP_CPU_VCORES, 1));
      context.write(island, RoundFiles.encode(harvest));
    } catch (GpuUnavailableException e) {
      throw Engine.gpuDemanded(e);
    }
  }
}
