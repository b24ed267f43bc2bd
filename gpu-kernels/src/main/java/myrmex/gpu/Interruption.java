package myrmex.gpu;

import java.util.concurrent.CancellationException;

/** How kernels answer an interrupted thread. */
final class Interruption {
  private Interruption() {}

  /** Called before each launch, since a launch itself cannot be stopped. */
  static void check() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** For a method that declares no exception. The thread stays interrupted. */
  static CancellationException unchecked(InterruptedException cause) {
    Thread.currentThread().interrupt();
    CancellationException cancelled = new CancellationException("the thread was interrupted");
    cancelled.initCause(cause);
    return cancelled;
  }
}
