package myrmex.core.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Runs tasks in this process, and divides the cores among them.
 *
 * @param whileWaiting called every second in which no task ends
 */
public record ThreadRunner(int cores, Runnable whileWaiting) implements TaskRunner {
  /** For the other tasks to stop after a failure, before the caller deletes their files. */
  private static final int PATIENCE_SECONDS = 5;

  public static ThreadRunner onAllCores() {
    return new ThreadRunner(Runtime.getRuntime().availableProcessors(), () -> {});
  }

  @Override
  public <O extends Serializable> void run(TaskGroup group, IndexedTask<O> task, Consumer<O> sink)
      throws IOException, InterruptedException {
    if (group.count() == 0) {
      return;
    }
    int coresEach = (cores - 1) / group.count() + 1;
    ExecutorService threads =
        Executors.newFixedThreadPool(
            group.allAtOnce() ? group.count() : Math.min(cores, group.count()),
            BasicThreadFactory.builder().namingPattern("task-%d").daemon(true).build());
    try {
      CompletionService<Map.Entry<Integer, O>> ended = new ExecutorCompletionService<>(threads);
      for (int next = 0; next < group.count(); next++) {
        int index = next;
        var unused = ended.submit(() -> Map.entry(index, task.run(index, coresEach)));
      }
      Map<Integer, O> early = new HashMap<>();
      for (int index = 0; index < group.count(); index++) {
        O result;
        while ((result = early.remove(index)) == null) {
          Map.Entry<Integer, O> other = await(ended);
          early.put(other.getKey(), other.getValue());
        }
        sink.accept(result);
      }
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
  }

  private <T> T await(CompletionService<T> ended) throws InterruptedException {
    Future<T> next;
    while ((next = ended.poll(1, TimeUnit.SECONDS)) == null) {
      whileWaiting.run();
    }
    try {
      return next.get();
    } catch (ExecutionException e) {
      // A task throws only what run() declares.
      throw ExceptionUtils.<RuntimeException>asRuntimeException(
          Objects.requireNonNull(e.getCause()));
    }
  }
}
