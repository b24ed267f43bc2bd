package myrmex.etl.format.series;

import java.util.Optional;
import java.util.regex.Pattern;

/** The JSON of the AWS CLI, which is not read: it does not say whose values it holds. */
final class CloudWatchJson {
  private static final Pattern STATISTICS =
      Pattern.compile("\\{(\"Label\":\"[^\"]*\",)?\"Datapoints\":\\[");
  private static final Pattern DATA =
      Pattern.compile("\\{(\"Messages\":\\[],)?\"MetricDataResults\":\\[");

  private CloudWatchJson() {}

  /** How to get a CSV, if a file that starts with this text is such JSON. */
  static Optional<String> advice(String start) {
    String compact = start.replaceAll("\\s", "");
    if (STATISTICS.matcher(compact).lookingAt()) {
      return Optional.of(
          """
          the JSON of aws cloudwatch get-metric-statistics must be made CSV first, with \
          jq -r '["time","series",.Label],(.Datapoints[]|[.Timestamp,"NAME",.Average])|@csv' FILE > cpu.csv \
          (put in the instance for NAME, and your statistic for Average)""");
    }
    if (DATA.matcher(compact).lookingAt()) {
      return Optional.of(
          """
          the JSON of aws cloudwatch get-metric-data must be made CSV first, with \
          jq -r '["Time","Metric","Value"],(.MetricDataResults[]|.Label as $l|[.Timestamps,.Values]|transpose[]|[.[0],$l,.[1]])|@csv' FILE > NAME.csv \
          (NAME is the metric if the labels are instances, and the instance if they are metrics)""");
    }
    return Optional.empty();
  }
}
