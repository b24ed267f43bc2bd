package myrmex.colony;

/** A task for a fleet. Implement it on your own record, or use {@link #of}. */
public interface Task {
  /** How messages and outputs name the task. */
  String id();

  /** How long the task takes on a VM of speed 1. */
  double durationSeconds();

  /** The CPU that a VM must have. */
  double cpu();

  /** The memory that a VM must have. */
  double memory();

  /** When the task should have ended, in seconds from the start; infinite if it has no deadline. */
  default double deadlineSeconds() {
    return Double.POSITIVE_INFINITY;
  }

  /** When the task may start, in seconds from the start. */
  default double releaseSeconds() {
    return 0;
  }

  /**
   * The task's own time on the VM type of this name, which replaces duration over speed; else NaN.
   */
  default double secondsOn(String vmType) {
    return Double.NaN;
  }

  static Task of(String id, double durationSeconds, double cpu, double memory) {
    record Plain(String id, double durationSeconds, double cpu, double memory) implements Task {}
    return new Plain(id, durationSeconds, cpu, memory);
  }
}
