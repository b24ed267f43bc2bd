package myrmex.grid.compete;

import java.util.List;
import myrmex.grid.resources.Resource;

/**
 * How long a task takes on each element. Speeds and links never change, and every scheduler knows
 * them.
 */
final class TaskTimes {
  private final double[] speed;
  private final double[] bandwidth;

  TaskTimes(List<Resource> elements) {
    speed = elements.stream().mapToDouble(Resource::firstSpeed).toArray();
    bandwidth = elements.stream().mapToDouble(Resource::bandwidth).toArray();
  }

  int elements() {
    return speed.length;
  }

  double fetchSeconds(ReadyTask ready, int element) {
    int[] parents = ready.request().dag.parents(ready.task());
    double[] data = ready.request().dag.dataIn(ready.task());
    double seconds = 0;
    for (int i = 0; i < parents.length; i++) {
      int from = ready.request().elementOf[parents[i]];
      if (from != element) {
        seconds = Math.max(seconds, data[i] / Math.min(bandwidth[from], bandwidth[element]));
      }
    }
    return seconds;
  }

  double runSeconds(ReadyTask ready, int element) {
    return ready.request().dag.work(ready.task(), element) / speed[element];
  }

  /** For how long the task would hold the element. */
  double seconds(ReadyTask ready, int element) {
    return fetchSeconds(ready, element) + runSeconds(ready, element);
  }
}
