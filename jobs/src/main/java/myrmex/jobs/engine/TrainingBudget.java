package myrmex.jobs.engine;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The container of a task that trains a network. A training set has a bounded size, and so has
 * this.
 */
public final class TrainingBudget {
  private static final int CONTAINER_MIB = 2048;

  /** The rest is for ND4J, outside the heap. */
  private static final double HEAP_SHARE = 0.4;

  private TrainingBudget() {}

  public static void giveMappers(Configuration conf) {
    give(conf, MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_ENV);
  }

  public static void giveReducers(Configuration conf) {
    give(conf, MRJobConfig.REDUCE_MEMORY_MB, MRJobConfig.REDUCE_ENV);
  }

  private static void give(Configuration conf, String memoryKey, String environmentKey) {
    conf.setInt(MRJobConfig.IO_SORT_MB, 1);
    Engine.setUnlessGiven(conf, memoryKey, CONTAINER_MIB);
    Engine.setUnlessGiven(conf, MRJobConfig.HEAP_MEMORY_MB_RATIO, HEAP_SHARE);
    Engine.setUnlessGiven(conf, environmentKey + ".OMP_NUM_THREADS", 1);
  }
}
