package myrmex.grid.compete;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.core.event.RandomStream;
import myrmex.grid.resources.Resource;

/**
 * The requests of one seed, which every policy meets.
 *
 * @param arrivals in order of time
 */
record Workload(List<Arrival> arrivals) {
  /**
   * One request.
   *
   * @param time at a load of 1
   * @param origin from 0 up to 1; it decides which scheduler gets the request
   */
  record Arrival(Dag dag, double time, double origin) {}

  /** A Poisson stream, in which at load 1 as much work arrives as the elements could do. */
  static Workload of(List<Dag> dags, List<Resource> elements, RandomStream random) {
    double meanWork =
        dags.stream()
            .mapToDouble(
                dag -> IntStream.range(0, dag.size()).mapToDouble(task -> dag.work(task, 0)).sum())
            .average()
            .orElseThrow();
    double meanGap = meanWork / elements.stream().mapToDouble(Resource::firstSpeed).sum();
    List<Arrival> arrivals = new ArrayList<>();
    double time = 0;
    for (Dag dag : dags) {
      arrivals.add(new Arrival(dag, time, random.uniform(0, 1)));
      time += random.exponential(meanGap);
    }
    return new Workload(arrivals);
  }
}
