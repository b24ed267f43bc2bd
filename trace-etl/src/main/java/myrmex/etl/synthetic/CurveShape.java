package myrmex.etl.synthetic;

import java.util.SplittableRandom;

/** The kinds of usage curve. Like all the generator's maths, they are the same on every JVM. */
public enum CurveShape {
  STEADY,
  DIURNAL,
  BURSTY,
  RAMP,
  PERIODIC;

  private static final int WINDOWS_PER_DAY = 288;
  private static final int WINDOWS_PER_CYCLE = 24;
  private static final int WINDOWS_PER_BURST = 4;
  private static final double BURST_CHANCE = 0.12;

  /**
   * The share of its request that a task uses in one window.
   *
   * @param progress how far the run has come, from 0 to 1
   * @param jobSeed makes the tasks of one job move together
   */
  public double level(long window, double progress, long jobSeed) {
    return switch (this) {
      case STEADY -> 0.55;
      case DIURNAL -> {
        long shifted = window + Math.floorMod(jobSeed, WINDOWS_PER_CYCLE);
        yield 0.5 - 0.35 * StrictMath.cos(2 * Math.PI * shifted / WINDOWS_PER_DAY);
      }
      case BURSTY -> {
        double draw = new SplittableRandom(jobSeed + window / WINDOWS_PER_BURST).nextDouble();
        yield draw < BURST_CHANCE ? 0.9 : 0.15;
      }
      case RAMP -> 0.1 + 0.8 * progress;
      case PERIODIC -> window % WINDOWS_PER_CYCLE < WINDOWS_PER_CYCLE / 3 ? 0.8 : 0.2;
    };
  }
}
