package myrmex.colony.arrival;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Algorithm;
import myrmex.colony.Improvement;
import myrmex.colony.LowerBound;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.heuristic.Dispatcher;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;

/** The search for the least mean wait of any workload. */
public final class ArrivalColony implements Colony {
  private static final long serialVersionUID = 1L;

  private final Workload workload;
  private final Standing start;

  public ArrivalColony(Workload workload, Tactics tactics) {
    this.workload = workload;
    Timeline seed = ListScheduling.of(workload, Algorithm.MIN_MIN);
    start =
        new Standing(
            seed, seed.meanWait(workload), new Bound(0, LowerBound.Source.WORK), new float[0]);
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough) {
    long began = System.nanoTime();
    SplittableRandom random = round.randomFor(island);
    Standing best = from;
    List<Improvement> history = new ArrayList<>();
    long steps = 0;
    while (best.value() > goodEnough
        && (round.isTimed() ? System.nanoTime() - began < round.nanos() : steps < round.steps())) {
      double[] area = ListScheduling.shortestTimes(workload);
      Arrays.setAll(
          area, t -> area[t] * workload.requests().share(t, 0) * random.nextDouble(1, 1.2));
      Timeline next = Dispatcher.schedule(workload, area);
      steps += workload.tasks();
      if (next.meanWait(workload) < best.value()) {
        best = new Standing(next, next.meanWait(workload), from.bound(), from.trails());
        history.add(new Improvement((System.nanoTime() - began) / 1e9, best.value()));
      }
    }
    return new Findings(best, steps, history, "cpu");
  }

  @Override
  public long heapBytes() {
    return 400L * workload.tasks() + 400L * workload.machines();
  }
}
