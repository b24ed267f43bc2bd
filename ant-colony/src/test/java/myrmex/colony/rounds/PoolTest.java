package myrmex.colony.rounds;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import myrmex.colony.Improvement;
import myrmex.colony.LowerBound;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.search.Progress;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import org.junit.jupiter.api.Test;

class PoolTest {
  private static final Workload ONE_TASK = Workload.of(Problem.ofMatrix(new double[][] {{1}}));
  private static final double LATE = Double.POSITIVE_INFINITY;

  private static Standing standing(double start, double value, double bound, float trail) {
    return new Standing(
        new Timeline(new int[1], new double[] {start}),
        value,
        new Bound(bound, LowerBound.Source.WORK),
        new float[] {trail});
  }

  /** An island that searches for two seconds, and has its timeline after one. */
  private static Pool.Island island(Standing found, long startMillis) {
    return new Pool.Island(
        new Colony.Findings(found, 10, List.of(new Improvement(1, found.value())), "cpu"),
        startMillis,
        startMillis + 2000);
  }

  @Test
  void takesTheBestTimelineTheHighestBoundAndTheMeanTrails() {
    Pool pool = new Pool(ONE_TASK, standing(9, 10, 1, 0));
    pool.add(island(standing(7, 8, 3, 1), 0));
    pool.add(island(standing(5, 6, 1, 2), 1000));
    pool.add(island(standing(4, 6, 2, 6), 60_000));

    assertThat(pool.standing().best().start(0)).isEqualTo(5);
    assertThat(pool.standing().bound().value()).isEqualTo(3);
    assertThat(pool.standing().trails()).containsExactly(3);
    assertThat(pool.progressAfter(Progress.NONE.after(10).reached(10)))
        .as("the wait for the third island does not count")
        .isEqualTo(
            new Progress(
                "cpu",
                15,
                30,
                1,
                List.of(new Improvement(10, 10), new Improvement(11, 8), new Improvement(12, 6))));
  }

  @Test
  void ofTimelinesThatAreLateTheShortestLeads() {
    Pool pool = new Pool(ONE_TASK, standing(9, LATE, 1, 0));
    pool.add(island(standing(8, LATE, 1, 0), 0));
    pool.add(island(standing(6, LATE, 1, 0), 0));
    pool.add(island(standing(7, LATE, 1, 0), 0));

    assertThat(pool.standing().best().start(0)).isEqualTo(6);
    assertThat(pool.progressAfter(Progress.NONE).history()).isEmpty();
  }
}
