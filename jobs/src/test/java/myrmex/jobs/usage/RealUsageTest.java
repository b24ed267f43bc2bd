package myrmex.jobs.usage;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import myrmex.jobs.Outcome;
import myrmex.jobs.ingest.RealLogsTest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers are known from other tools. */
class RealUsageTest {
  @ParameterizedTest
  @CsvSource({"pbs/torque-month, 9198, 2339162.5, 443", "slurm, 11285, 71984.3, 9"})
  void givesTheKnownAnswers(
      String log, long jobs, double coreHours, long timeouts, @TempDir Path out)
      throws IOException {
    myrmex("run", "--input", RealLogsTest.real(log), "--skip", "cluster", "--out", out)
        .assertSucceeded();

    JsonNode usage = Outcome.summary(out.resolve("usage"));
    assertThat(usage.get("jobs").asLong()).isEqualTo(jobs);
    assertThat(usage.get("core_hours").asDouble()).isCloseTo(coreHours, within(0.05));
    assertThat(usage.get("timeout_jobs").asLong()).isEqualTo(timeouts);
    assertThat(usage.at("/findings/0/kind").asText()).isEqualTo("timeouts");
  }
}
