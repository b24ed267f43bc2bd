package myrmex.grid.dag;

import myrmex.grid.sim.Draws;

/** Makes up workflows in layers, in which each task has one to three parents in the layer above. */
public final class SyntheticDag {
  private SyntheticDag() {}

  /** Run times and sizes are exponential, with these means. A layer has about √tasks tasks. */
  public static Dag of(int tasks, double meanSeconds, double meanBytes, Draws draws) {
    DagBuilder dag = new DagBuilder("the synthetic workflow");
    int widest = (int) Math.ceil(2 * Math.sqrt(tasks));
    int above = 0;
    for (int first = 0; first < tasks; ) {
      int next = Math.min(tasks, first + 1 + draws.below(widest));
      for (int task = first; task < next; task++) {
        dag.task("t" + task, draws.exponential(meanSeconds));
        for (int parents = first == 0 ? 0 : 1 + draws.below(3); parents > 0; parents--) {
          dag.dependency(
              "t" + (above + draws.below(first - above)), "t" + task, draws.exponential(meanBytes));
        }
      }
      above = first;
      first = next;
    }
    return dag.build();
  }
}
