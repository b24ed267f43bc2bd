package myrmex.jobs.forecast;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import myrmex.jobs.Outcome;
import myrmex.jobs.ingest.DuckTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadForecastTest {
  /** For 30 days, one job after another. Each runs to its limit, and waits for the one before. */
  private static String log() {
    StringBuilder swf = new StringBuilder("; UnixStartTime: 1767225600\n; MaxProcs: 100\n");
    Random random = new Random(1);
    for (int job = 1, start = 3600; start < 30 * 86_400; job++) {
      int run = 3600 * (2 + random.nextInt(9));
      int cores = 10 + random.nextInt(90);
      swf.append(
          "%s %s 3600 %s %s -1 -1 %s %s -1 1 1 1 -1 1 -1 -1 -1\n"
              .formatted(job, start - 3600, run, cores, cores, run));
      start += run;
    }
    return swf.toString();
  }

  @Test
  void aLogWithoutNodesHasItsRunningAndWaitingCoresForecastFromItsJobs(@TempDir Path folder)
      throws Exception {
    Path tables = folder.resolve("tables");
    Path model = folder.resolve("model");
    Path log = Files.writeString(folder.resolve("log.swf"), log());
    myrmex("ingest", "--input", log, "--step", "1h", "--out", tables).assertSucceeded();

    Outcome outcome = myrmex("forecast", "--input", tables, "--epochs", 3, "--out", model);
    myrmex(
            "predict",
            "--model",
            model,
            "--input",
            tables,
            "--horizon",
            24,
            "--out",
            folder.resolve("next"))
        .assertSucceeded();

    assertThat(outcome.out())
        .contains("running_cores", "24 steps of 60 min", "too short", "expected on average");
    assertThat(Outcome.text(model.resolve("waiting"), "/metric")).isEqualTo("waiting_cores");
    assertThat(Outcome.summary(model).at("/mae/default").asDouble())
        .isLessThan(Outcome.summary(model).at("/mae/persistence").asDouble());
    try (DuckTables stored = new DuckTables(model);
        DuckTables predicted = new DuckTables(folder.resolve("next"))) {
      assertThat(predicted.rows("from predictions order by all"))
          .hasSize(24)
          .isEqualTo(stored.rows("from outlook order by all"));
    }
  }
}
