package myrmex.etl.synthetic;

import java.util.Random;
import java.util.SplittableRandom;

/** The random numbers of one part of a synthetic trace. */
public final class Seeds {
  private Seeds() {}

  /** Random's numbers are the same on every JVM, but its near seeds start alike: mix them first. */
  public static Random of(long seed, long part) {
    return new Random(mix(mix(seed) + part));
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
  }
}
