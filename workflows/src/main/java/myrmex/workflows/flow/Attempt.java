package myrmex.workflows.flow;

import java.util.Map;

/**
 * How one try at an action ended.
 *
 * @param exitCode 0 for success
 */
record Attempt(int exitCode, String message, Map<String, String> output) {
  static final Attempt SUCCEEDED = new Attempt(0, "", Map.of());

  static Attempt failed(int exitCode, String message) {
    return new Attempt(exitCode, message, Map.of());
  }
}
