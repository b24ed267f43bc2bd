package myrmex.workflows.state;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * The state of one node, of one of a coordinator's runs, or of the whole run. It is stored as JSON.
 *
 * @param kind the name of its XML element, such as {@code java} or {@code decision}
 * @param time when this was recorded
 * @param detail the cause of a failure, a decision's choice, or what is being waited for
 * @param output what a Java action has passed on, or how far an unfinished {@code fs} action has
 *     come
 * @param properties the job properties that it read
 */
public record Step(
    String name,
    String kind,
    Status status,
    String time,
    int attempts,
    double seconds,
    int exitCode,
    String detail,
    Map<String, String> output,
    Map<String, String> properties) {
  public static Step of(String name, String kind, Status status, Instant time) {
    return new Step(name, kind, status, time.toString(), 0, 0, 0, "", Map.of(), Map.of());
  }

  public Step withStatus(Status next) {
    return new Step(
        name, kind, next, time, attempts, seconds, exitCode, detail, output, properties);
  }

  public Step withOutcome(int code, String cause) {
    return new Step(name, kind, status, time, attempts, seconds, code, cause, output, properties);
  }

  public Step withAttempts(int count, Duration duration) {
    return new Step(
        name,
        kind,
        status,
        time,
        count,
        duration.toMillis() / 1e3,
        exitCode,
        detail,
        output,
        properties);
  }

  public Step withData(Map<String, String> newOutput, Map<String, String> propertiesRead) {
    return new Step(
        name, kind, status, time, attempts, seconds, exitCode, detail, newOutput, propertiesRead);
  }
}
