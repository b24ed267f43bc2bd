package myrmex.workflows.flow;

import java.time.Duration;
import java.util.Locale;
import java.util.function.BiFunction;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.xml.XmlElement;

/** How often a failed action is tried again, and after how long. */
record RetryPolicy(int maxRetries, int intervalMinutes, boolean exponential) {
  private static final String DEFAULT_INTERVAL_MINUTES = "10";
  private static final int MOST_DOUBLINGS = 20;

  static RetryPolicy of(XmlElement action, Expressions expressions) {
    BiFunction<String, String, String> setting =
        (key, fallback) ->
            expressions.resolve(action, action.attributes().getOrDefault(key, fallback));
    String policy = setting.apply("retry-policy", "periodic").strip().toLowerCase(Locale.ROOT);
    if (!policy.matches("periodic|exponential")) {
      throw action.fault(
          "retry-policy is %s; it must be periodic or exponential."
              .formatted(BadInputException.quote(policy)));
    }
    return new RetryPolicy(
        action.number("retry-max", setting.apply("retry-max", "0"), 0),
        action.number(
            "retry-interval", setting.apply("retry-interval", DEFAULT_INTERVAL_MINUTES), 0),
        policy.equals("exponential"));
  }

  /** Attempts count from 1. */
  Duration waitAfter(int attempt) {
    return Duration.ofMinutes(
        (long) intervalMinutes << (exponential ? Math.min(MOST_DOUBLINGS, attempt - 1) : 0));
  }
}
