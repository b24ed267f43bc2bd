package myrmex.gpu.driver;

import java.util.concurrent.CancellationException;

/** How kernels answer an interrupted thread. */
public final class Interruption {
  private Interruption() {}

  /** Called before each launch, since a launch itself cannot be stopped. */
  public static void check() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** For a method that declares no exception. The thread stays interrupted. */
  public static CancellationException unchecked(InterruptedException cause) {
    Thread.currentThread().interrupt();
    CancellationException cancelled = new CancellationException("the thread was interrupted");
    cancelled.initCause(cause);
    return cancelled;
  }
}
