package myrmex.workflows.state;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * What is known of one node, of one of a coordinator's runs, or of the whole.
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

  public Step with(Status next) {
    return new Step(
        name, kind, next, time, attempts, seconds, exitCode, detail, output, properties);
  }

  public Step because(int code, String cause) {
    return new Step(name, kind, status, time, attempts, seconds, code, cause, output, properties);
  }

  public Step after(int tries, Duration taken) {
    return new Step(
        name,
        kind,
        status,
        time,
        tries,
        taken.toMillis() / 1e3,
        exitCode,
        detail,
        output,
        properties);
  }

  public Step passing(Map<String, String> passed, Map<String, String> read) {
    return new Step(name, kind, status, time, attempts, seconds, exitCode, detail, passed, read);
  }
}
