package myrmex.jobs.engine;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import myrmex.core.task.IndexedTask;

/** An {@link IndexedTask} that reads or writes files. */
public interface FileTask<O extends Serializable> extends Serializable {
  O run(int index, TaskAttempt attempt) throws IOException, InterruptedException;

  /** The one task that follows a group, and gets their results in the order of their numbers. */
  interface Reduction<O, R extends Serializable> extends Serializable {
    R run(List<O> results, TaskAttempt attempt) throws IOException, InterruptedException;
  }
}
