package myrmex.benchmarks.kit;

/** The GPU's work cannot be trusted, or could not be checked. The message says why. */
final class CheckFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CheckFailedException(String reason) {
    super(reason);
  }

  /** Refuses work that was asked of the GPU, and done on this other device. */
  static void requireGpu(String work, String device) {
    if (!device.startsWith("gpu")) {
      throw new CheckFailedException(work + " did not reach the GPU, and ran on " + device);
    }
  }
}
