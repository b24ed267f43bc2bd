package myrmex.jobs.forecast;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Answers that scikit-learn and separate scripts give for Google's job curves. */
@Tag("real-data")
class RealCurvesTest {
  @Test
  void inertiaPointsAndPersistenceAreAsKnown(@TempDir Path folder) throws IOException {
    Path file = Path.of(System.getProperty("myrmex.data", ""), "curves/google-2011-jobs.csv.gz");
    assumeTrue(Files.exists(file), "there is no real data in myrmex.data");
    Path tables = folder.resolve("tables");
    myrmex("ingest", "--format", "series", "--input", file, "--out", tables).assertSucceeded();

    myrmex("cluster", "--input", tables, "--k", 8, "--out", folder.resolve("kinds"))
        .assertSucceeded();
    myrmex(
            "forecast",
            "--input",
            tables,
            "--k",
            1,
            "--design",
            "classic",
            "--with",
            "none",
            "--epochs",
            1,
            "--out",
            folder.resolve("model"))
        .assertSucceeded();

    assertThat(Outcome.summary(folder.resolve("kinds")).get("inertia").asDouble())
        .isCloseTo(224_423, withinPercentage(1));
    JsonNode summary = Outcome.summary(folder.resolve("model"));
    assertThat(summary.get("points").asInt()).isEqualTo(70_296);
    assertThat(summary.at("/mae/persistence").asDouble()).isCloseTo(1.4535, within(5e-5));
  }
}
