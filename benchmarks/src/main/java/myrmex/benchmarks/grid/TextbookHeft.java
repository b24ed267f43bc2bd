package myrmex.benchmarks.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.grid.resources.Resource;

/**
 * HEFT as its paper gives it, with a list of slots for each resource. It shares no code with the
 * grid's.
 */
final class TextbookHeft {
  private record Slot(double start, double end, int resource, int place) {}

  private TextbookHeft() {}

  static double makespan(Dag dag, List<Resource> resources) {
    double[] speed = resources.stream().mapToDouble(Resource::firstSpeed).toArray();
    double[] rank = ranks(dag, resources);
    List<List<Slot>> busy =
        resources.stream().<List<Slot>>map(unused -> new ArrayList<>()).toList();
    Slot[] placed = new Slot[dag.size()];
    for (int task :
        Arrays.stream(dag.order())
            .boxed()
            .sorted(Comparator.comparingDouble(task -> -rank[task]))
            .toList()) {
      for (int resource = 0; resource < speed.length; resource++) {
        double start = 0;
        for (int i = 0; i < dag.parents(task).length; i++) {
          Slot parent = placed[dag.parents(task)[i]];
          start =
              Math.max(
                  start,
                  parent.end
                      + dag.dataIn(task)[i] * secondsPerByte(resources, parent.resource, resource));
        }
        double seconds = dag.work(task, resource) / speed[resource];
        List<Slot> slots = busy.get(resource);
        int place = 0;
        while (place < slots.size() && start + seconds > slots.get(place).start) {
          start = Math.max(start, slots.get(place++).end);
        }
        if (resource == 0 || start + seconds < placed[task].end) {
          placed[task] = new Slot(start, start + seconds, resource, place);
        }
      }
      busy.get(placed[task].resource).add(placed[task].place, placed[task]);
    }
    return Arrays.stream(placed).mapToDouble(Slot::end).max().orElseThrow();
  }

  private static double[] ranks(Dag dag, List<Resource> resources) {
    int count = resources.size();
    double link =
        IntStream.range(0, count * count)
                .mapToDouble(pair -> secondsPerByte(resources, pair / count, pair % count))
                .sum()
            / (count * (count - 1));
    double slowness =
        resources.stream()
            .mapToDouble(resource -> 1 / resource.firstSpeed())
            .average()
            .orElseThrow();
    double[] rank = new double[dag.size()];
    for (int position = dag.size() - 1; position >= 0; position--) {
      int task = dag.order()[position];
      rank[task] += dag.work(task, 0) * slowness;
      for (int i = 0; i < dag.parents(task).length; i++) {
        int parent = dag.parents(task)[i];
        rank[parent] = Math.max(rank[parent], rank[task] + dag.dataIn(task)[i] * link);
      }
    }
    return rank;
  }

  private static double secondsPerByte(List<Resource> resources, int from, int to) {
    return from == to
        ? 0
        : 1 / Math.min(resources.get(from).bandwidth(), resources.get(to).bandwidth());
  }
}
