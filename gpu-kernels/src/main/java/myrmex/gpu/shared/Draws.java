package myrmex.gpu.shared;

import myrmex.gpu.ant.CounterRandom;

/** One ant's random numbers. */
final class Draws {
  private final long key;
  private long count;

  Draws(long seed, int ant) {
    key = CounterRandom.bits(seed, ant);
  }

  int below(int bound) {
    return CounterRandom.below(CounterRandom.bits(key, count++) & 0xffffffffL, bound);
  }

  boolean chance(int in256) {
    return below(256) < in256;
  }
}
