package myrmex.workflows.flow;

import java.util.Map;

/**
 * The outcome of one attempt at an action.
 *
 * @param exitCode 0 for success
 */
record AttemptResult(int exitCode, String message, Map<String, String> output) {
  static final AttemptResult SUCCEEDED = new AttemptResult(0, "", Map.of());

  static AttemptResult failed(int exitCode, String message) {
    return new AttemptResult(exitCode, message, Map.of());
  }
}
