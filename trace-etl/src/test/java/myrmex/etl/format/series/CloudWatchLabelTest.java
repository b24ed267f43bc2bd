package myrmex.etl.format.series;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CloudWatchLabelTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          AWS/EC2 InstanceId:i-0a CPUUtilization | {InstanceId=i-0a} | cpuutilization
          us-east-1:AWS/Lambda Invocations Sum 60 | {} | invocations_sum
          us-east-1:AWS/Lambda Resource:f:live Duration p99.9 60 | {Resource=f:live} | duration_p99_9
          us-east-1:AWS/Lambda Resource:f Duration TM(10%:90%) 60 | {Resource=f} | duration_tm_10_pct_90_pct
          us-east-1:CWAgent a:b c d:Memory % In Use Average 60 | {a=b c, d=Memory} | pct_in_use
          """)
  void givesTheDimensionsAndTheMetric(String text, String dimensions, String metric) {
    CloudWatchLabel label = CloudWatchLabel.parse(text).orElseThrow();

    assertThat(label.dimensions().labels()).hasToString(dimensions);
    assertThat(label.metric()).isEqualTo(metric);
  }
}
