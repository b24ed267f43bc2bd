package myrmex.report.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import myrmex.grid.replanning.DagMetric;
import myrmex.report.ConsoleTable;
import myrmex.report.SummaryFile;
import org.junit.jupiter.api.Test;

class StudySummaryTest {
  private static final StudySummary STUDY =
      new StudySummary(
          "grid dag",
          List.of(),
          Map.of("resources", 4.0),
          1,
          2,
          true,
          Map.of(),
          Map.of("heft", Map.of("makespan", 27_000.0)),
          Map.of("heft", Map.of()),
          "none");
  private static final GridResult RESULT = new GridResult(STUDY, new WorkloadSource(3, false));

  @Test
  void aPolicyThatTheStudyLacksFailsAndAMetricWithoutAValueIsNotZero() {
    assertThat(STUDY.mean("heft", DagMetric.MAKESPAN)).isEqualTo(27_000);
    assertThat(STUDY.mean("heft", DagMetric.RESCHEDULES)).isNaN();
    assertThatThrownBy(() -> STUDY.mean("hetf", DagMetric.MAKESPAN))
        .hasMessageContaining("no policy hetf");
  }

  @Test
  void bothPartsOfAResultAreReadBack() {
    assertThat(SummaryFile.of(RESULT).as(StudySummary.class)).isEqualTo(STUDY);
    assertThat(SummaryFile.of(RESULT).as(WorkloadSource.class)).isEqualTo(RESULT.details());
  }

  @Test
  void theConsoleShowsTimesInASuitableUnit() {
    StringWriter out = new StringWriter();
    ConsoleTable.of(RESULT).print(new PrintWriter(out));

    assertThat(out.toString()).contains("makespan, h", " 7.5");
  }
}
