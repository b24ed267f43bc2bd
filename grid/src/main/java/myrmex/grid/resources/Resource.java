package myrmex.grid.resources;

import java.util.List;

/**
 * A machine that runs one task at a time. It is absent before its first step.
 *
 * @param bandwidth in bytes a second; a transfer has the lower of its two ends'
 * @param steps in order of time, the same on every pass, and perhaps without end. Those before time
 *     0 are history.
 */
public record Resource(String name, double bandwidth, Iterable<Step> steps) {
  /** One that never changes. */
  public static Resource steady(String name, double speed, double bandwidth) {
    return new Resource(name, bandwidth, List.of(new Step(0, speed)));
  }

  /** The speed of its first step. */
  public double firstSpeed() {
    return steps.iterator().next().speed();
  }

  /** One with this one's name and link. */
  public Resource with(Iterable<Step> others) {
    return new Resource(name, bandwidth, others);
  }
}
