package myrmex.jobs.schedule;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.curves.SyntheticCurves;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackgroundLoadTest {
  private static final String HEADER =
      "type,count,speed,cpu,memory,price,background,background_full\n";

  @TempDir private static Path folder;
  private static Path forecast;
  @TempDir private Path own;

  @BeforeAll
  static void train() throws IOException {
    forecast = folder.resolve("forecast");
    Path tables =
        new SyntheticCurves()
            .add("busy", "u", 20, point -> 75)
            .add("gone", "u", 10, point -> 75)
            .add("dead", "u", 8, point -> 75)
            .add("jammed", "u", 20, point -> 130)
            .ingest(folder.resolve("tables"));
    myrmex("forecast", "--input", tables, "--epochs", 1, "--out", forecast).assertSucceeded();
  }

  private Outcome schedule(String rows, String tasks, Object... options) throws IOException {
    Path fleet = Files.writeString(own.resolve("fleet.csv"), HEADER + rows);
    Path list = Files.writeString(own.resolve("tasks.csv"), tasks);
    return myrmex(
        Stream.concat(
                Stream.of(
                    "schedule",
                    "--tasks",
                    list,
                    "--fleet",
                    fleet,
                    "--steps",
                    2000,
                    "--out",
                    own.resolve("out"),
                    "--overwrite"),
                Stream.of(options))
            .toArray());
  }

  private double figure(String pointer) {
    return Double.parseDouble(Outcome.text(own.resolve("out"), pointer));
  }

  @Test
  void aLoadedVmGetsLessWorkAndTheBoundKnowsIt() throws IOException {
    String rows = "free,1,1,1,1,1,,\nshared,1,1,1,1,1,busy,\n";
    String tasks =
        IntStream.range(0, 10)
            .mapToObj(i -> i + ",100\n")
            .collect(Collectors.joining("", "id,duration\n", ""));

    assertThat(schedule(rows, tasks).out()).contains("left out, since there is no forecast");
    assertThat(figure("/makespan")).isEqualTo(500);

    assertThat(schedule(rows, tasks, "--forecast", forecast).out())
        .contains("75.0% to 75.0% on 1 of 2 fleet rows, by default");
    assertThat(figure("/makespan")).isEqualTo(800);
    assertThat(figure("/lower_bound")).isCloseTo(800, within(0.01));
    assertThat(figure("/background/window_seconds")).isEqualTo(800);
  }

  @Test
  void tasksThatShareALoadedVmAreAllSlowedAndSoIsTheirWait() throws IOException {
    String row = "shared,1,1,4,4,1,busy,\n";
    String tasks =
        IntStream.range(0, 8)
            .mapToObj(i -> i + ",100,1,10\n")
            .collect(Collectors.joining("", "id,duration,cpu,release\n", ""));

    schedule(row, tasks, "--forecast", forecast).assertSucceeded();
    assertThat(figure("/makespan")).isCloseTo(810, within(1e-6));

    schedule(row, tasks, "--forecast", forecast, "--arrivals").assertSucceeded();
    assertThat(figure("/mean_wait_s")).isCloseTo(200, within(1e-6));
    assertThat(figure("/mean_wait_lower_bound_s")).isCloseTo(200, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"busy, '', 40", "busy, 150, 20", "jammed, '', 200"})
  void aTasksOwnTimeIsSlowedTooAndNoVmStops(String series, String full, double seconds)
      throws IOException {
    schedule(
            "vm,1,3,1,1,1," + series + "," + full,
            "id,duration,duration.vm\na,,10\n",
            "--forecast",
            forecast,
            "--forecast-by",
            "persistence")
        .assertSucceeded();

    assertThat(figure("/makespan")).isCloseTo(seconds, within(1e-9));
  }

  @Test
  void allForecastsAreReadFromTheSameTimeOnAndMustReachIt() throws IOException {
    String rows = "a,1,1,1,1,1,busy,\nb,1,1,1,1,1,%s,";
    String task = "id,duration\na,1\n";

    schedule(rows.formatted("gone"), task, "--forecast", forecast).assertSucceeded();
    assertThat(figure("/background/rows/1/first_time")).isEqualTo(6000);
    schedule(rows.formatted("dead"), task, "--forecast", forecast)
        .assertRefused("\"dead\" ended 12 steps before the latest", "--horizon");
  }

  @Test
  void whatCannotBeSlowedIsRefused() throws IOException {
    String task = "id,duration\na,1\n";

    schedule("vm,1,1,1,1,1,bussy,", task, "--forecast", forecast)
        .assertRefused("\"bussy\"", "no forecast of that series");
    schedule("vm,1,1,1,1,1,,", task, "--forecast", forecast).assertRefused("column background");
    schedule("vm,1,1,1,1,1,busy,0", task, "--forecast", forecast)
        .assertRefused("line 2: background_full is 0");
    schedule("vm,1,1,1,1,1,busy,", task, "--forecast", folder.resolve("tables"))
        .assertRefused("not written by forecast or predict");
    schedule("vm,1,1,1,1,1,busy,", task, "--forecast-by", "upper")
        .assertRefused("goes with --forecast");
    schedule("vm,1,1,1,1,1,busy,", task, "--forecast", own.resolve("nope"))
        .assertRefused("nope does not exist");
  }
}
