package myrmex.colony.arrival;

import static myrmex.colony.arrival.Holdings.MEASURES;

import java.util.Arrays;

/**
 * What it costs to hold a machine for a unit of time, in units of others' waiting: a price for each
 * type, period and measure of {@link Holdings}. Time after the last period is free. One thread asks
 * it for quotes.
 */
final class Tariff {
  private final double[] edges;
  private final int periods;

  /** By type, and then by period and measure, with a free period at the end. */
  private final double[][] price;

  /** Likewise: what holding a machine from the first edge to the start of the period costs. */
  private final double[][] sum;

  private double quotedStart;
  private long looks;

  Tariff(double[] edges, double[][] price) {
    this.edges = edges;
    this.price = price;
    periods = edges.length - 1;
    sum = new double[price.length][price[0].length];
    sumUp();
  }

  /** Takes in a change of the prices. */
  void sumUp() {
    for (int type = 0; type < price.length; type++) {
      for (int cell = 0; cell < periods * MEASURES; cell++) {
        double length = edges[cell / MEASURES + 1] - edges[cell / MEASURES];
        sum[type][cell + MEASURES] = sum[type][cell] + length * price[type][cell];
      }
    }
  }

  /** The period of a time that is not before the first edge. */
  int periodOf(double time) {
    int found = Arrays.binarySearch(edges, time + 0.0);
    return found >= 0 ? found : -found - 2;
  }

  private static double dot(double[] table, int period, double[] shares) {
    int cell = period * MEASURES;
    return table[cell] * shares[0]
        + table[cell + 1] * shares[1]
        + table[cell + 2] * shares[2]
        + table[cell + 3] * shares[3];
  }

  /** The price of these shares for a unit of time in the period. */
  private double rate(int type, int period, double[] shares) {
    return dot(price[type], period, shares);
  }

  private double until(int type, double[] shares, double time, int period) {
    return dot(sum[type], period, shares) + (time - edges[period]) * rate(type, period, shares);
  }

  /**
   * The least sum of the delay after {@code ready} and the rent, over all starts. That sum is
   * linear until the start or the end meets an edge, so only those starts are tried.
   *
   * @param enough if the least sum is above this, any sum above it may be returned
   */
  double quote(int type, double[] shares, double ready, double time, double enough) {
    int first = periodOf(ready);
    int last = periodOf(ready + time);
    double cost = until(type, shares, ready + time, last) - until(type, shares, ready, first);
    double least = cost;
    double start = ready;
    double firstRate = rate(type, first, shares);
    double lastRate = rate(type, last, shares);
    double limit = Math.min(least, enough);
    quotedStart = ready;
    looks += 8;
    while (first < periods && start - ready < limit) {
      double startMeets = edges[first + 1];
      double endMeets = last < periods ? edges[last + 1] - time : Double.POSITIVE_INFINITY;
      double next = endMeets <= startMeets ? endMeets : startMeets;
      cost += (next - start) * (1 + lastRate - firstRate);
      start = next;
      if (endMeets <= startMeets) {
        lastRate = rate(type, ++last, shares);
      } else {
        firstRate = rate(type, ++first, shares);
      }
      if (cost < least) {
        least = cost;
        limit = Math.min(least, enough);
        quotedStart = Math.max(ready, start);
      }
      looks++;
    }
    return least;
  }

  /** The start that gave the last quote. */
  double quotedStart() {
    return quotedStart;
  }

  /** The work of all quotes so far. */
  long looks() {
    return looks;
  }
}
