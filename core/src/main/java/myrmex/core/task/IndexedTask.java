package myrmex.core.task;

import java.io.IOException;
import java.io.Serializable;

/**
 * A function of a task's number. On a cluster each task gets a serialized copy, and on threads all
 * share one, so a task must not change what it holds. A record is the usual form.
 */
public interface IndexedTask<O extends Serializable> extends Serializable {
  /**
   * Runs one task.
   *
   * @param index from 0
   * @param cores how many threads it may keep busy
   */
  O run(int index, int cores) throws IOException, InterruptedException;
}
