package myrmex.gpu;

import java.util.Locale;
import myrmex.gpu.driver.Trial;

/** Where a kernel should run. */
public enum Device {
  /** On a GPU if one is usable and wins a short {@link Trial}, and otherwise on the CPU. */
  AUTO,
  CPU,
  GPU;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
