package myrmex.jobs.engine;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.driver.GpuUnavailableException;
import org.apache.hadoop.fs.Path;

/**
 * Runs a group of tasks as one MapReduce job on a cluster, and on threads without one.
 *
 * @param scratch a folder that the tasks can reach
 */
public record EngineTasks(Engine engine, Path scratch) implements TaskRunner {
  /**
   * Submits every group and every job to Hadoop even without a cluster, as a cluster would run it.
   */
  public static final String ALWAYS_JOBS = "myrmex.tasks.always-jobs";

  @Override
  public <O extends Serializable> void run(TaskGroup group, IndexedTask<O> task, Consumer<O> sink)
      throws IOException, InterruptedException {
    runWithFiles(group, new WithoutFiles<>(task), sink);
  }

  /** The results, in the order of their numbers. */
  public <O extends Serializable> List<O> mapWithFiles(TaskGroup group, FileTask<O> task)
      throws IOException, InterruptedException {
    List<O> results = new ArrayList<>();
    runWithFiles(group, task, results::add);
    return results;
  }

  /** On a cluster the reduction is the job's one reducer, and what the group needs is its need. */
  public <O extends Serializable, R extends Serializable> R mapAndReduce(
      TaskGroup group, FileTask<O> task, FileTask.Reduction<O, R> reduction)
      throws IOException, InterruptedException {
    return usesThreads()
        ? reduction.run(
            mapWithFiles(group, task), new TaskAttempt(engine.conf(), engine.embeddedSlots()))
        : new TaskJob(engine, scratch, group).mapAndReduce(task, reduction);
  }

  private <O extends Serializable> void runWithFiles(
      TaskGroup group, FileTask<O> task, Consumer<O> sink)
      throws IOException, InterruptedException {
    if (!usesThreads()) {
      new TaskJob(engine, scratch, group).map(task, sink);
      return;
    }
    JobProgress progress = engine.progressOf(group.name());
    AtomicInteger done = new AtomicInteger();
    Runnable report =
        () -> progress.reportIfDue("%d of %d tasks done".formatted(done.get(), group.count()));
    new ThreadRunner(engine.embeddedSlots(), report)
        .run(
            group,
            (index, cores) -> {
              O result = task.run(index, new TaskAttempt(engine.conf(), engine.coresOfTask(cores)));
              done.incrementAndGet();
              return result;
            },
            sink);
  }

  private boolean usesThreads() {
    return engine.isEmbedded() && !engine.conf().getBoolean(ALWAYS_JOBS, false);
  }

  private record WithoutFiles<O extends Serializable>(IndexedTask<O> task) implements FileTask<O> {
    @Override
    public O run(int index, TaskAttempt attempt) throws IOException, InterruptedException {
      try {
        return task.run(index, attempt.cores());
      } catch (GpuUnavailableException e) {
        throw Engine.gpuDemanded(e);
      }
    }
  }
}
