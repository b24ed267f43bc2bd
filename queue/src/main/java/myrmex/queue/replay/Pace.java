package myrmex.queue.replay;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The log's clock under another load: the time between two arrivals is divided by it. In an outage
 * the clock keeps its speed, since more load does not shorten one.
 */
final class Pace {
  /** From a point on both clocks, the log's runs so many times as fast. */
  private record Stretch(double loggedS, double timeS, double speed) {}

  private final NavigableMap<Double, Stretch> byLogged = new TreeMap<>();
  private final NavigableMap<Double, Stretch> byTime = new TreeMap<>();
  private final Stretch first;

  /** The origin is the time that stays as it is. */
  Pace(double originS, double load, List<Outage> outages) {
    first = new Stretch(originS, originS, load);
    double reachedS = originS;
    for (Outage outage : outages.stream().sorted(Comparator.comparing(Outage::fromS)).toList()) {
      if (outage.toS() > reachedS) {
        add(Math.max(reachedS, outage.fromS()), 1);
        add(outage.toS(), load);
        reachedS = outage.toS();
      }
    }
  }

  private void add(double loggedS, double speed) {
    Stretch stretch = new Stretch(loggedS, of(loggedS), speed);
    byLogged.put(loggedS, stretch);
    byTime.put(stretch.timeS(), stretch);
  }

  private Stretch at(NavigableMap<Double, Stretch> clock, double seconds) {
    Map.Entry<Double, Stretch> entry = clock.floorEntry(seconds);
    return entry == null ? first : entry.getValue();
  }

  double of(double loggedS) {
    if (first.speed() == 1) {
      return loggedS;
    }
    Stretch stretch = at(byLogged, loggedS);
    return stretch.timeS() + Math.rint((loggedS - stretch.loggedS()) / stretch.speed());
  }

  /** The inverse, but for rounding. */
  double logged(double timeS) {
    Stretch stretch = at(byTime, timeS);
    return stretch.loggedS() + (timeS - stretch.timeS()) * stretch.speed();
  }
}
