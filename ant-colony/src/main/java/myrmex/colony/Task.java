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

  static Task of(String id, double durationSeconds, double cpu, double memory) {
    record Plain(String id, double durationSeconds, double cpu, double memory) implements Task {}
    return new Plain(id, durationSeconds, cpu, memory);
  }
}
