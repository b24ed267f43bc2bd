package myrmex.grid.dag;

import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import myrmex.core.event.RandomStream;

/** Makes up workflows in layers, in which each task has one to three parents in the layer above. */
public final class SyntheticDag {
  private SyntheticDag() {}

  /** Run times and sizes are exponential, with these means. A layer has about √tasks tasks. */
  public static Dag of(int tasks, double meanSeconds, double meanBytes, RandomStream random) {
    DagBuilder dag = new DagBuilder("the synthetic workflow");
    int widest = (int) Math.ceil(2 * Math.sqrt(tasks));
    int above = 0;
    for (int first = 0; first < tasks; ) {
      int next = Math.min(tasks, first + 1 + random.nextInt(widest));
      for (int task = first; task < next; task++) {
        dag.task("t" + task, random.exponential(meanSeconds));
        for (int parents = first == 0 ? 0 : 1 + random.nextInt(3); parents > 0; parents--) {
          dag.dependency(
              "t" + (above + random.nextInt(first - above)),
              "t" + task,
              random.exponential(meanBytes));
        }
      }
      above = first;
      first = next;
    }
    return dag.build();
  }
}
