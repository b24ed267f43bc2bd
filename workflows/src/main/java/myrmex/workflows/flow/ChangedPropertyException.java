package myrmex.workflows.flow;

/** Refuses a command, and says nothing about the run that it was to continue. */
final class ChangedPropertyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ChangedPropertyException(String message) {
    super(message);
  }
}
