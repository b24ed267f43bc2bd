package myrmex.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryFileTest {
  record Baseline(double meanWaitS) {}

  record Example(long jobs, double gap, Baseline minMin, @Nullable Double cost) implements Result {
    @Override
    public String command() {
      return "example";
    }

    public boolean isProven() {
      return gap == 0;
    }

    @Override
    public void describe(ConsoleTable table) {}
  }

  private static Optional<SummaryFile> parse(String text) throws IOException {
    return SummaryFile.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "out/summary.json");
  }

  @Test
  void theKeysAreTheComponentsAndComeBack() throws IOException {
    String text =
        SummaryFile.of(new Example(3, Double.POSITIVE_INFINITY, new Baseline(1.5), null))
            .toString();

    assertThat(text)
        .isEqualTo(
            "{'format_version':1,'command':'example','jobs':3,'gap':null,'min_min':{'mean_wait_s':1.5}}"
                .replace('\'', '"'));
    assertThat(parse(text).orElseThrow().as(Example.class))
        .isEqualTo(new Example(3, Double.NaN, new Baseline(1.5), null));
  }

  @Test
  void aMissingKeyIsNamedAndNeverZero() throws IOException {
    SummaryFile summary =
        parse(
                "{'format_version':1,'command':'example','jobs':3,'gap':0,'min_min':{}}"
                    .replace('\'', '"'))
            .orElseThrow();

    assertThatThrownBy(() -> summary.as(Example.class))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("out/summary.json", "min_min.mean_wait_s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[1]", "{\"command\": \"train\"}", "not JSON"})
  void anotherProgramsFileIsNoSummary(String text) throws IOException {
    assertThat(parse(text)).isEmpty();
  }

  @Test
  void aChainHoldsEachStagesWholeSummary() {
    SummaryFile chain =
        SummaryFile.of(
            new ChainResult("run", 1, List.of(), Map.of("pack", new Skipped("pack", "no curves"))));

    assertThat(chain.json().at("/stages/pack").toString())
        .isEqualTo(SummaryFile.of(new Skipped("pack", "no curves")).toString())
        .contains("format_version", "no curves");
  }
}
