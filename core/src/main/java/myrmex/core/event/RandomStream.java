package myrmex.core.event;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A stream of random numbers that depends only on a seed, a purpose and a number. With one stream
 * for each purpose, what a policy draws cannot change the events that it faces (common random
 * numbers).
 */
public final class RandomStream {
  private final SplittableRandom random;

  /** The text of the purpose is part of the seed, so renaming one changes the numbers. */
  public RandomStream(long seed, String purpose, int number) {
    long ofSeed = new SplittableRandom(seed).nextLong();
    long ofPurpose = new SplittableRandom(ofSeed + purpose.hashCode()).nextLong();
    random = new SplittableRandom(new SplittableRandom(ofPurpose + number).nextLong());
  }

  /** From 0 up to, and not including, the bound. */
  public int nextInt(int bound) {
    return random.nextInt(bound);
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  public double uniform(double least, double most) {
    return least + (most - least) * random.nextDouble();
  }

  public double exponential(double mean) {
    return -mean * StrictMath.log1p(-random.nextDouble());
  }

  /** Standard normal, by Box and Muller. */
  public double normal() {
    return StrictMath.sqrt(2 * exponential(1)) * StrictMath.cos(uniform(0, 2 * Math.PI));
  }

  /**
   * A factor around 1: ratio^(u − 1/2) for a uniform u, so the largest is {@code ratio} times the
   * smallest.
   */
  public double logUniform(double ratio) {
    return StrictMath.pow(ratio, random.nextDouble() - 0.5);
  }

  /** The numbers below {@code count}, in a random order. */
  public int[] permutation(int count) {
    int[] numbers = IntStream.range(0, count).toArray();
    ArrayUtils.shuffle(numbers, new Random(random.nextLong()));
    return numbers;
  }
}
