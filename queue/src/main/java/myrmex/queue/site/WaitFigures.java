package myrmex.queue.site;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.queue.replay.LoggedJob;

/** How long some jobs waited, from their submission. */
public record WaitFigures(double meanS, double medianS, double p90S, double meanBoundedSlowdown)
    implements Serializable {
  /** Of the jobs at these places, of which there is at least one. */
  static WaitFigures of(List<LoggedJob> jobs, int[] places, IntToDoubleFunction waitS) {
    double[] sorted = IntStream.of(places).mapToDouble(waitS).sorted().toArray();
    double waits = 0;
    double slowdowns = 0;
    for (int place : places) {
      double own = waitS.applyAsDouble(place);
      waits += own;
      slowdowns += jobs.get(place).boundedSlowdown(own);
    }
    return new WaitFigures(
        waits / places.length,
        sorted[(int) Math.ceil(0.5 * sorted.length) - 1],
        sorted[(int) Math.ceil(0.9 * sorted.length) - 1],
        slowdowns / places.length);
  }
}
