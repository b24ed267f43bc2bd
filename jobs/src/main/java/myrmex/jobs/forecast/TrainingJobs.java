package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.engine.TrainingBudget;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.forecast.Encoding;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.Training;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Fits the models side by side in reduce tasks: first the shared network and the baselines, and
 * then each cluster's network.
 */
final class TrainingJobs {

  private final Workspace workspace;
  private final Dataset sets;
  private final Encoding encoding;
  private final Training training;
  private final Path results;

  TrainingJobs(
      Workspace workspace, Dataset sets, Encoding encoding, Clusters clusters, Training training) {
    this.workspace = workspace;
    this.sets = sets;
    this.encoding = encoding;
    this.training = training;
    // A resumed run finds its networks again, unless the curves or the clusters have changed.
    int data =
        Arrays.deepHashCode(
            new Object[] {encoding.levels(), encoding.changes(), clusters.centroids().toArray()});
    this.results = new Path(workspace.checkpoints(), Integer.toHexString(data));
  }

  /** Where the baselines are, once {@link #shared} has returned. */
  Path baselines() {
    return new Path(results, TrainingReducer.BASELINES);
  }

  Trained shared() throws IOException, InterruptedException {
    // The baselines are Smile's own objects, which only the process that made them should trust.
    workspace.fileSystem().delete(baselines(), false);
    fit(
        "the shared network and the baselines",
        List.of(TrainingOffers.SHARED, TrainingReducer.BASELINES),
        null);
    return read(TrainingOffers.SHARED);
  }

  /** By cluster. One without a curve to train on is left out. */
  Map<Integer, Training.Result> perCluster(int clusters, Lstm shared)
      throws IOException, InterruptedException {
    List<Integer> filled = new ArrayList<>();
    for (int cluster = 0; cluster < clusters; cluster++) {
      if (sets.has(TrainingOffers.setOf(cluster))) {
        filled.add(cluster);
      }
    }
    fit("each cluster's network", filled.stream().map(TrainingOffers::setOf).toList(), shared);
    Map<Integer, Training.Result> networks = new TreeMap<>();
    for (int cluster : filled) {
      networks.put(cluster, read(TrainingOffers.setOf(cluster)).result());
    }
    return networks;
  }

  private Trained read(String model) throws IOException {
    return Trained.read(new Path(results, model), workspace.conf());
  }

  private void fit(String what, List<String> models, @Nullable Lstm start)
      throws IOException, InterruptedException {
    List<String> missing = new ArrayList<>();
    for (String model : models) {
      if (workspace.fileSystem().exists(new Path(results, model))) {
        workspace.progress("forecast: resuming with the finished network " + model);
      } else {
        missing.add(model);
      }
    }
    if (missing.isEmpty()) {
      return;
    }
    workspace.progress("forecast: training " + what);
    Job job = workspace.engine().newJob("forecast, training");
    NumberedTasks.configure(job, 1);
    job.setMapperClass(ReducerNumbers.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(NullWritable.class);
    job.setReducerClass(TrainingReducer.class);
    job.setNumReduceTasks(missing.size());
    job.setOutputFormatClass(NullOutputFormat.class);
    job.setSpeculativeExecution(false);
    TrainingBudget.giveReducers(job.getConfiguration());
    TrainingReducer.ORDER.send(
        new TrainingReducer.Order(
            missing, encoding, training, start, Paths.textOf(sets.root()), Paths.textOf(results)),
        job,
        workspace);
    workspace.engine().run(job);
  }
}
