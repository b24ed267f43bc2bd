package myrmex.gpu.driver;

/** No GPU can do the work. The message is the cause, in a few words for the user. */
public final class GpuUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public GpuUnavailableException(String cause) {
    super(cause);
  }

  GpuUnavailableException(String cause, Throwable thrown) {
    super(cause, thrown);
  }
}
