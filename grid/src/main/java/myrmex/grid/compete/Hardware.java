package myrmex.grid.compete;

import java.util.List;
import myrmex.grid.resources.Resource;

/** What every scheduler knows of the elements: their speeds and links, which never change. */
final class Hardware {
  private final double[] speed;
  private final double[] bandwidth;

  Hardware(List<Resource> elements) {
    speed = elements.stream().mapToDouble(Resource::firstSpeed).toArray();
    bandwidth = elements.stream().mapToDouble(Resource::bandwidth).toArray();
  }

  int elements() {
    return speed.length;
  }

  double fetchSeconds(SubTask ready, int element) {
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

  double runSeconds(SubTask ready, int element) {
    return ready.request().dag.work(ready.task(), element) / speed[element];
  }

  /** For how long the task would hold the element. */
  double seconds(SubTask ready, int element) {
    return fetchSeconds(ready, element) + runSeconds(ready, element);
  }
}
