package myrmex.queue.policy;

import java.util.HashMap;
import java.util.Map;

/** The recent use of users, or of accounts, who all have equal shares. */
final class Shares {
  private static final double HALF_LIFE_S = 7 * 86_400;

  /** The mean of the cores held, in which the past fades. */
  private static final class Use {
    long held;
    double mean;
    double asOfS = Double.NEGATIVE_INFINITY;

    double at(double nowS) {
      if (nowS > asOfS) {
        mean = held + (mean - held) * StrictMath.pow(0.5, (nowS - asOfS) / HALF_LIFE_S);
        asOfS = nowS;
      }
      return mean;
    }

    void hold(long more, double nowS) {
      mean = at(nowS);
      held += more;
    }
  }

  private final Map<String, Use> uses = new HashMap<>();
  private final Use total = new Use();

  void join(String name) {
    uses.computeIfAbsent(name, unused -> new Use());
  }

  /** Notes that one takes cores, or gives them back. */
  void hold(String name, long cores, double nowS) {
    uses.computeIfAbsent(name, unused -> new Use()).hold(cores, nowS);
    total.hold(cores, nowS);
  }

  /** Slurm's classic factor: 1 without any use, ½ at the share, and towards 0 above it. */
  double factor(String name, double nowS) {
    double own = uses.computeIfAbsent(name, unused -> new Use()).at(nowS);
    double all = total.at(nowS);
    return all > 0 ? StrictMath.pow(0.5, uses.size() * own / all) : 1;
  }
}
