package myrmex.core.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs a group of numbered tasks. The first failure of one ends them all. */
public interface TaskRunner {
  /** Gives the results to {@code sink} on the caller's thread, in the order of their numbers. */
  <O extends Serializable> void run(TaskGroup group, IndexedTask<O> task, Consumer<O> sink)
      throws IOException, InterruptedException;

  /** The results, in the order of their numbers. */
  default <O extends Serializable> List<O> map(TaskGroup group, IndexedTask<O> task)
      throws IOException, InterruptedException {
    List<O> results = new ArrayList<>();
    run(group, task, results::add);
    return results;
  }
}
