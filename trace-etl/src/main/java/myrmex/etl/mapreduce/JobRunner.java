package myrmex.etl.mapreduce;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** Where the MapReduce jobs of an ingest run. */
public interface JobRunner {
  /** A job with its own copy of the configuration. */
  Job newJob(String name) throws IOException;

  /** Replaces one of Hadoop's defaults for a job, but nothing that the user or the site has set. */
  void suggest(Job job, String key, Object value);

  /** Runs a job to its end, and throws if it failed. */
  void run(Job job) throws IOException, InterruptedException;
}
