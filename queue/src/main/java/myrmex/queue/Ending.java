package myrmex.queue;

/** How a run ended. */
public enum Ending {
  FINISHED,
  TIMEOUT,
  /** It exited with an error. */
  FAILED,
  OUT_OF_MEMORY,
  NODE_FAILURE,
  /** It was preempted, or put back in the queue. */
  INTERRUPTED,
  /** Someone cancelled it, or a signal killed it. */
  CANCELLED,
  UNKNOWN;

  public boolean isFailure() {
    return this == FAILED || this == OUT_OF_MEMORY || this == NODE_FAILURE;
  }
}
