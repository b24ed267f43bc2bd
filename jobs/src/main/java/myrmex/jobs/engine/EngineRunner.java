package myrmex.jobs.engine;

import java.io.IOException;
import myrmex.etl.mapreduce.JobRunner;
import org.apache.hadoop.mapreduce.Job;

/** Runs the jobs that build tables. */
public record EngineRunner(Engine engine) implements JobRunner {
  @Override
  public Job newJob(String name) throws IOException {
    return engine.newJob(name);
  }

  @Override
  public void suggest(Job job, String key, Object value) {
    Engine.setUnlessGiven(job.getConfiguration(), key, value);
  }

  @Override
  public void run(Job job) throws IOException, InterruptedException {
    engine.run(job);
  }
}
