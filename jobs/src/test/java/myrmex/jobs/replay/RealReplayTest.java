package myrmex.jobs.replay;

import static myrmex.jobs.Outcome.myrmex;
import static myrmex.jobs.Outcome.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import myrmex.jobs.ingest.RealLogsTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The slowdowns are those of Gaussier et al. (2015): EASY's, and that of their best variant. */
class RealReplayTest {
  @Test
  void onKthEasyMatchesThePublishedSlowdownAndTheColonyBeatsTheBest(@TempDir Path folder)
      throws IOException {
    Path tables = folder.resolve("tables");
    Path out = folder.resolve("out");
    myrmex("ingest", "--input", RealLogsTest.real("queues/KTH-SP2-1996.swf.gz"), "--out", tables)
        .assertSucceeded();
    myrmex("replay", "--input", tables, "--plain", "--policy", "easy,colony", "--out", out)
        .assertSucceeded();

    JsonNode easy = summary(out).requiredAt("/policies/easy");
    JsonNode colony = summary(out).requiredAt("/policies/colony");
    assertThat(easy.get("mean_bounded_slowdown").asDouble()).isCloseTo(92.6, withinPercentage(1));
    assertThat(colony.get("mean_bounded_slowdown").asDouble()).isLessThan(45.8);
    assertThat(colony.get("max_wait_s").asDouble())
        .isLessThan(2 * easy.get("max_wait_s").asDouble());
  }
}
