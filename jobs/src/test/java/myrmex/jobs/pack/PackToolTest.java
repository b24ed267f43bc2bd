package myrmex.jobs.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.packing.PackState;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.EngineTasks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackToolTest {
  @TempDir Path folder;

  private Path ingest(String name, String csv) throws IOException {
    myrmex(
            "ingest",
            "--format",
            "series",
            "--step",
            "300s",
            "--input",
            Files.writeString(folder.resolve(name + ".csv"), csv),
            "--out",
            folder.resolve(name))
        .assertSucceeded();
    return folder.resolve(name);
  }

  private Outcome pack(Path input, String out, Object... options) {
    return myrmex(
        Stream.concat(
                Stream.of(
                    "pack",
                    "--hindsight",
                    "--input",
                    input,
                    "--steps",
                    20_000,
                    "--ants",
                    1,
                    "--rounds",
                    1,
                    "--overwrite",
                    "--out",
                    folder.resolve(out)),
                Stream.of(options))
            .toArray());
  }

  private List<String> texts(String out, String... pointers) {
    return Stream.of(pointers).map(pointer -> Outcome.text(folder.resolve(out), pointer)).toList();
  }

  @Test
  void aGapIsNeverZeroAndASeriesTakesNoRoomOutsideItsPoints() throws IOException {
    Path input =
        ingest(
            "in",
            "series,time,cpu\ngappy,0,1\ngappy,900,7\nmiddle,300,4\nmiddle,600,4\nlate,1200,10\n");

    pack(input, "out", "--metrics", "CPU", "--capacity", 10).assertSucceeded();

    assertThat(
            texts(
                "out",
                "/hosts",
                "/lower_bound",
                "/gaps",
                "/series_with_gaps",
                "/baselines/ffd_peaks",
                "/baselines/ffd_curves"))
        .containsExactly("2", "2", "2", "1", "3", "2");
    assertThat(folder.resolve("out/placement.csv"))
        .hasContent("series,host\ngappy,0\nlate,0\nmiddle,1");
    assertThat(folder.resolve("out/loads.csv"))
        .content()
        .contains("0,0,1\n0,300,7\n0,600,7\n0,900,7\n0,1200,10\n1,0,0\n");
  }

  @Test
  void onlyTheRangeOfTimeIsPacked() throws IOException {
    Path input =
        ingest("in", "series,time,cpu\na,0,9\na,300,4\na,600,9\nb,0,9\nb,300,4\nb,600,9\n");

    pack(input, "out", "--metrics=cpu", "--capacity=10", "--since=300", "--until=300")
        .assertSucceeded();

    assertThat(texts("out", "/hosts", "/steps", "/settings/since"))
        .containsExactly("1", "1", "300");
    pack(input, "none", "--metrics=cpu", "--capacity=10", "--since=900")
        .assertRefused("--since", "--until");
  }

  @Test
  void badInputIsNamed() throws IOException {
    Path input = ingest("in", "series,time,cpu,memory\nbig,0,12.5,1\nsmall,0,1,\n");

    pack(input, "out", "--metrics", "cpu", "--capacity", 10).assertRefused("big", "peaks at 12.5");
    pack(input, "out", "--metrics", "disk", "--capacity", 10)
        .assertRefused("no metric", "cpu, memory");
    pack(input, "out", "--metrics", "cpu,memory", "--capacity", 20)
        .assertRefused("one capacity for each metric");
    pack(input, "out", "--metrics", "cpu", "--capacity", 0).assertRefused("above 0");
    pack(input, "out", "--metrics", "memory", "--capacity", 5)
        .assertRefused("small", "no value of memory");
    pack(input, "out", "--metrics", "cpu", "--capacity", 20, "--max-moves", 3)
        .assertRefused("goes with --from");

    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aRunningPlacementKeepsItsNamesAndListsItsMoves() throws IOException {
    Path input = ingest("in", "series,time,cpu\n=a,0,2\nb,0,3\nc,0,4\nd,0,9\nfresh,0,1\n");
    Path from =
        Files.writeString(
            folder.resolve("now.csv"),
            "\ufeffHost;Series\r\nsolo;'=a\r\n<i>;b\r\n<i>;c\r\nfull;d\r\nfull;gone\r\n");

    pack(input, "out", "--metrics", "cpu", "--capacity", 10, "--from", from, "--max-moves", 1)
        .assertSucceeded();

    assertThat(folder.resolve("out/moves.csv")).hasContent("series,from,to\n'=a,solo,<i>");
    assertThat(texts("out", "/hosts_before", "/hosts", "/moves", "/new_series", "/unknown_series"))
        .containsExactly("3", "2", "1", "1", "1");
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains("1 move from the 3 hosts")
        .doesNotContain("host <i>");
    pack(
            input,
            "next",
            "--metrics",
            "cpu",
            "--capacity",
            10,
            "--from",
            folder.resolve("out/placement.csv"),
            "--max-moves",
            0)
        .assertSucceeded();
    assertThat(folder.resolve("next/placement.csv"))
        .hasSameTextualContentAs(folder.resolve("out/placement.csv"));
  }

  @Test
  void everyNameSurvivesTheRoundTripOfAPlacement() throws IOException {
    Path input =
        ingest(
            "in",
            "series,time,cpu\n#7,0,6\n=1+1,0,6\n'=1+1,0,6\n-vm,0,6\n\"a;\"\"b,\",0,6\n007,0,6\n");
    pack(input, "out", "--metrics", "cpu", "--capacity", 10).assertSucceeded();
    Path placement = folder.resolve("out/placement.csv");

    pack(input, "next", "--metrics", "cpu", "--capacity", 10, "--from", placement, "--max-moves", 0)
        .assertSucceeded();
    assertThat(texts("next", "/hosts_before", "/new_series", "/unknown_series"))
        .containsExactly("6", "0", "0");
    assertThat(folder.resolve("next/placement.csv")).hasSameTextualContentAs(placement);
  }

  @Test
  void islandsInJobsGiveThePlacementOfThreads() throws IOException {
    Random random = new Random(1);
    Path input =
        ingest(
            "in",
            IntStream.range(0, 200)
                .mapToObj(
                    row -> "s%d,%d,%d\n".formatted(row / 5, row % 5 * 300, random.nextInt(60)))
                .collect(Collectors.joining("", "series,time,cpu\n", "")));
    pack(input, "threads", "--metrics=cpu", "--capacity=110").assertSucceeded();
    Outcome inJobs =
        pack(
            input,
            "jobs",
            "--metrics=cpu",
            "--capacity=110",
            "-D",
            EngineTasks.ALWAYS_JOBS + "=true");

    inJobs.assertSucceeded();
    assertThat(inJobs.err()).contains("after round 1");
    assertThat(folder.resolve("jobs/placement.csv"))
        .hasSameTextualContentAs(folder.resolve("threads/placement.csv"));
  }

  @Test
  void aStoredCheckpointOfVersionOneOpens() throws IOException {
    String stored =
        "{'format_version':1,'checksum':2899639328,'model':{'best':[0,1],'failed_at':1,'failures':2,'attempt':{'hosts':[1],'host_of':[0,0],'trails':[1.0,0.5],'length':30,'done':20,'overload':7},'device':'cpu','rounds':3,'seconds':1.5}}";

    PackState state =
        PackStage.CHECKPOINT.read(
            new ByteArrayInputStream(stored.replace('\'', '"').getBytes(UTF_8)), "checkpoint");

    assertThat(state)
        .usingRecursiveComparison()
        .isEqualTo(
            new PackState(
                new int[] {0, 1},
                1,
                2,
                new PackState.Attempt(
                    new int[] {1}, new int[] {0, 0}, new float[] {1, 0.5f}, 30, 20, 7),
                "cpu",
                3,
                1.5));
  }
}
