package myrmex.etl.format.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameKindTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      gpu01:9100;10.0.0.7;i-0abc1234ef            | HOST
      n1;compute-1-26;db.example.org              | HOST
      up{instance="a"}                            | HOST
      value                                       | METRIC
      CPUUtilization;NetworkIn;Memory usage [KB]  | METRIC
      load1;load15;cpu.user.avg                   | METRIC
      gpu01;gpu02                                 | UNCLEAR
      n1 cpu;n1 memory                            | UNCLEAR
      alpha;beta                                  | UNCLEAR
      p50;p99                                     | UNCLEAR
      n1;Total                                    | UNCLEAR
      host;cpu                                    | UNCLEAR
      """)
  void namesShowTheirKindOnlyIfAllAgree(String names, NameKind kind) {
    assertThat(NameKind.of(List.of(names.split(";", -1)))).isEqualTo(kind);
  }
}
