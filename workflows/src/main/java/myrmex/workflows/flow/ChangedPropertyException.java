package myrmex.workflows.flow;

/**
 * A property that a finished step read has changed. The command is refused, and the run keeps its
 * status.
 */
final class ChangedPropertyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ChangedPropertyException(String message) {
    super(message);
  }
}
