package myrmex.grid.compete;

import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/** What one scheduler believes of the elements, from the messages that it has had. */
final class StatusView {
  private final double[] busyUntil;
  private final int[] claims;
  private final int[] refusals;

  StatusView(int elements) {
    busyUntil = new double[elements];
    claims = new int[elements];
    refusals = new int[elements];
  }

  /** The elements that it believes to be free at this time. */
  int[] freeAt(double time) {
    return IntStream.range(0, busyUntil.length)
        .filter(element -> busyUntil[element] <= time)
        .toArray();
  }

  double firstFree() {
    return NumberUtils.min(busyUntil);
  }

  void claimed(int element, double until) {
    claims[element]++;
    busyUntil[element] = until;
  }

  void refused(int element, double until) {
    refusals[element]++;
    busyUntil[element] = until;
  }

  /** A claim on an element that is known to be busy will be refused, and changes nothing. */
  void onAnnouncedClaim(int element, double until, double now) {
    if (busyUntil[element] <= now) {
      busyUntil[element] = until;
    }
  }

  /** The element's refusals of this scheduler, divided by 1 + its acceptances. */
  double refusalsPerSuccess(int element) {
    return refusals[element] / (1.0 + claims[element] - refusals[element]);
  }
}
