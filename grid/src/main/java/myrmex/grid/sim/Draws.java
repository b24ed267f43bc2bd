package myrmex.grid.sim;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Random numbers that only a seed, a purpose and a number decide. Each purpose has its own, so what
 * one policy draws cannot change the events that it meets.
 */
public final class Draws {
  private final SplittableRandom random;

  public Draws(long seed, String purpose, int number) {
    long ofSeed = new SplittableRandom(seed).nextLong();
    long ofPurpose = new SplittableRandom(ofSeed + purpose.hashCode()).nextLong();
    random = new SplittableRandom(new SplittableRandom(ofPurpose + number).nextLong());
  }

  /** From 0 up to, and not including, the bound. */
  public int below(int bound) {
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

  /** With mean 0 and deviation 1. */
  public double normal() {
    return StrictMath.sqrt(2 * exponential(1)) * StrictMath.cos(uniform(0, 2 * Math.PI));
  }

  /** A factor around 1, even on a log scale, whose largest is {@code ratio} times its smallest. */
  public double spread(double ratio) {
    return StrictMath.pow(ratio, random.nextDouble() - 0.5);
  }

  /** The numbers below {@code count}, in a random order. */
  public int[] shuffled(int count) {
    int[] numbers = IntStream.range(0, count).toArray();
    return IntArrays.shuffle(numbers, new Random(random.nextLong()));
  }
}
