package myrmex.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;

/** Compares a launcher with its twin. */
public final class SameBits {
  private SameBits() {}

  /** Closes both. */
  public static <I, O> void assertSameBits(Backend<I, O> gpu, Backend<I, O> twin, I input)
      throws InterruptedException {
    try (gpu;
        twin) {
      assertThat(gpu.run(input)).usingRecursiveComparison().isEqualTo(twin.run(input));
    }
  }
}
