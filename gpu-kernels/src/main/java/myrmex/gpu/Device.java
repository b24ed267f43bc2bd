package myrmex.gpu;

import java.util.Locale;

/** Where a kernel should run. */
public enum Device {
  /** On a GPU if one is usable and wins a short trial, and otherwise on the CPU. */
  AUTO,
  CPU,
  GPU;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
