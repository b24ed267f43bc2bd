package myrmex.etl.format.series;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.etl.format.telemetry.FileNames;
import myrmex.etl.format.telemetry.LabelSet;

/**
 * A full label of CloudWatch's console, such as {@code eu-west-1:AWS/EC2 InstanceId:i-0abc
 * CPUUtilization Maximum 60}.
 *
 * @param metric with its statistic, unless that is the average
 */
record CloudWatchLabel(LabelSet dimensions, String metric) {
  /** A namespace, and any dimensions up to the last word with a colon, before the metric's name. */
  private static final Pattern LABEL =
      Pattern.compile("[\\w.#-]++[:/]\\S++ (?:((?=[^ :]++:).*:[^ :]*+) )?([^:]++)");

  /** With its period, at the end. */
  private static final Pattern STATISTIC = Pattern.compile(" (\\S++) [0-9]++$");

  /** The name of a dimension, whose value may hold spaces and colons. */
  private static final Pattern DIMENSION = Pattern.compile("(?:^| )([^ :]+):");

  /** Empty for any other text, such as the label of an expression. */
  static Optional<CloudWatchLabel> parse(String text) {
    Matcher end = STATISTIC.matcher(text);
    String statistic = end.find() ? end.group(1) : "Average";
    Matcher label = LABEL.matcher(end.replaceFirst(""));
    if (!label.matches()) {
      return Optional.empty();
    }
    String pairs = label.group(1) == null ? "" : label.group(1);
    String[] values = DIMENSION.split(pairs, -1);
    Map<String, String> dimensions = new HashMap<>();
    Matcher name = DIMENSION.matcher(pairs);
    for (int i = 1; name.find(); i++) {
      dimensions.put(name.group(1), values[i]);
    }
    String title = label.group(2) + (statistic.equals("Average") ? "" : " " + statistic);
    String metric = FileNames.metricName(title);
    return metric.isEmpty()
        ? Optional.empty()
        : Optional.of(new CloudWatchLabel(LabelSet.of(dimensions), metric));
  }
}
