package myrmex.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One row of a fleet: identical VMs in one place.
 *
 * @param speed how many seconds of a task's duration the VM gets through in a second
 * @param cpu what the CPU requests of the tasks on one VM may add up to, in their unit
 * @param memory likewise for memory
 * @param pricePerHour what an hour of one VM's work costs
 * @param rack where the VMs stand, if known
 * @param bytesPerSecond how fast a VM sends or receives a task's data
 */
public record VmType(
    String name,
    int count,
    double speed,
    double cpu,
    double memory,
    double pricePerHour,
    @Nullable String rack,
    double bytesPerSecond)
    implements Serializable {
  /** A gigabit a second. */
  public static final double USUAL_BYTES_PER_SECOND = 125e6;

  private static final double HIGHEST_PRICE = 1e100;

  public VmType {
    if (count < 1 || !(speed > 0 && speed < Double.POSITIVE_INFINITY)) {
      throw new BadInputException(
          "VM type %s has count %d and speed %s; both must be above 0."
              .formatted(BadInputException.quote(name), count, speed));
    }
    if (!(bytesPerSecond > 0)) {
      throw new BadInputException(
          "VM type %s has bandwidth %s; it must be above 0."
              .formatted(BadInputException.quote(name), bytesPerSecond));
    }
    if (!(pricePerHour >= 0 && pricePerHour <= HIGHEST_PRICE)) {
      throw new BadInputException(
          "VM type %s has price %s; it must be from 0 to 1e100."
              .formatted(BadInputException.quote(name), pricePerHour));
    }
  }

  /** VMs on the usual network. */
  public VmType(
      String name,
      int count,
      double speed,
      double cpu,
      double memory,
      double pricePerHour,
      @Nullable String rack) {
    this(name, count, speed, cpu, memory, pricePerHour, rack, USUAL_BYTES_PER_SECOND);
  }

  /** Whether a task with these requests can run here. */
  public boolean fits(double cpuRequest, double memoryRequest) {
    return cpuRequest <= cpu && memoryRequest <= memory;
  }
}
