package myrmex.jobs.grid;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import myrmex.grid.replanning.DagPolicy;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DagToolTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Outcome dag(String out, Object... options) {
    return myrmex(
        Stream.concat(Stream.of("grid", "dag", "--out", folder.resolve(out)), Stream.of(options))
            .toArray());
  }

  @Test
  void aCostMatrixStaysAsGivenUnlessThereIsAScenario() throws IOException {
    Path matrix = file("m.json", "{\"cost\": [[20, 90], [90, 30]], \"edges\": [[1, 2, 10]]}");

    dag("given", "--workflow", matrix, "--policy", "heft", "--seeds", 2).assertSucceeded();
    dag(
            "changing",
            "--workflow",
            matrix,
            "--policy",
            "heft",
            "--seeds",
            2,
            "--scenario",
            file("s.csv", "setting,value\nchanges_per_run,9"))
        .assertSucceeded();

    assertThat(folder.resolve("given/schedule.csv"))
        .hasContent("task,resource,start,end\n1,1,0,20\n2,2,30,60");
    assertThat(
            Stream.of("/tasks", "/makespan", "/reschedules", "/synthetic", "/margins/heft/makespan")
                .map(key -> Outcome.text(folder.resolve("given"), key)))
        .containsExactly("2", "60.0", "0", "false", "0.0");
    assertThat(Outcome.summary(folder.resolve("changing")).at("/changes").asInt()).isPositive();
  }

  @Test
  void aSeedGivesTheSameRunWhateverElseIsCompared() throws IOException {
    Path small =
        file("s.csv", "setting,value\nresources,4\nimmune_population,2\nimmune_generations,1");
    dag("all", "--scenario", small, "--seeds", 2).assertSucceeded();
    dag("one", "--scenario", small, "--seeds", 1, "--seed", 2, "--policy", "gderm")
        .assertSucceeded();

    String makespan = Outcome.text(folder.resolve("one"), "/makespan");
    assertThat(folder.resolve("all/repetitions.csv"))
        .content()
        .contains("\ngderm,2," + makespan + ",");
    assertThat(Outcome.summary(folder.resolve("all")).get("policies"))
        .hasSize(DagPolicy.values().length);
    assertThat(Outcome.text(folder.resolve("all"), "/synthetic")).isEqualTo("true");
    assertThat(folder.resolve("one/results.csv")).content().doesNotContain("NaN");
  }

  @Test
  void resourcesFollowIngestedSeriesAndMachineEvents() throws IOException {
    Path events = Files.createDirectories(folder.resolve("log/machine_events"));
    Files.writeString(
        events.resolve("part-00000-of-00001.csv"),
        "0,7,0,p,0.5,0.5\n600000000,7,1,p,0.5,0.5\n700000000,7,0,p,0.25,0.5\n1000000000,7,2,p,0.5,0.5\n");
    myrmex(
            "ingest",
            "--format",
            "google-2011",
            "--input",
            events.getParent(),
            "--out",
            folder.resolve("machines"))
        .assertSucceeded();
    myrmex(
            "ingest",
            "--format",
            "series",
            "--input",
            file("load.csv", "series,time,cpu_pct\nh,0,50\nh,300,50\n"),
            "--out",
            folder.resolve("loads"))
        .assertSucceeded();
    Path workflow = file("w.xml", "<adag><job id='=1+1' runtime='400'/></adag>");
    Path scenario = file("s.csv", "setting,value\nresources,1\nspeed_ratio,1");

    dag(
            "out",
            "--workflow",
            workflow,
            "--scenario",
            scenario,
            "--trace",
            folder.resolve("machines"),
            "--trace",
            folder.resolve("loads"),
            "--seeds",
            1)
        .assertSucceeded();

    assertThat(Files.readAllLines(folder.resolve("out/speeds.csv")))
        .map(line -> line.replaceFirst(".*,", ""))
        .containsExactly("speed", "0.5", "0", "0.25", "0.5");
    assertThat(folder.resolve("out/interrupted.csv")).content().contains("\n'=1+1,1,0,");

    // The machine is absent at 690 s, from an earlier event, and back 10 s later.
    dag(
            "late",
            "--workflow",
            workflow,
            "--scenario",
            scenario,
            "--trace",
            folder.resolve("machines"),
            "--since",
            690,
            "--seeds",
            1)
        .assertSucceeded();
    assertThat(Files.readAllLines(folder.resolve("late/speeds.csv")))
        .map(line -> line.replaceFirst(".*,", ""))
        .containsExactly("speed", "0.5", "1");
    dag("none", "--trace", folder.resolve("machines"), "--since", 2000)
        .assertRefused("--since", "--until");
  }

  @Test
  void seriesThatAreTooShortGiveWayToTheNextTraceOrAreNamed() throws IOException {
    for (String name : List.of("short", "long")) {
      myrmex(
              "ingest",
              "--format",
              "series",
              "--input",
              file(
                  "load.csv",
                  "series,time,cpu_pct\nh,0,50\n" + (name.equals("long") ? "h,300,60" : "")),
              "--out",
              folder.resolve(name))
          .assertSucceeded();
    }

    dag("out", "--trace", folder.resolve("short")).assertRefused("two points");
    dag(
            "out",
            "--trace",
            folder.resolve("short"),
            "--trace",
            folder.resolve("long"),
            "--seeds",
            1,
            "--policy",
            "heft")
        .assertSucceeded();

    assertThat(Outcome.text(folder.resolve("out"), "/changes_from")).contains("points or more: 1;");
  }

  @Test
  void badInputExitsTwoAndLeavesNothing() throws IOException {
    Path negative = file("w.dax", "<adag><job id='a' runtime='-1'/></adag>");

    dag("out", "--workflow", negative).assertRefused("negative", "--negative-as-zero");
    dag("out", "--scenario", file("s.csv", "setting,value\nresource,3"))
        .assertRefused("the nearest is resources");
    dag("out", "--policy", "best").assertRefused("gderm-immune");
    dag("out", "--seeds", 0).assertRefused("--seeds");
    dag("out", "--trace", Files.createDirectory(folder.resolve("empty")))
        .assertRefused("no table series or machine_events");
    dag("out", "--metric", "cpu").assertRefused("--trace");
    dag("out", "--since", 5).assertRefused("--since", "--trace");

    assertThat(folder.resolve("out")).doesNotExist();
    dag("out", "--workflow", negative, "--negative-as-zero", "--seeds", 2).assertSucceeded();
    assertThat(Outcome.text(folder.resolve("out"), "/negatives_as_zero")).isEqualTo("1");
  }
}
