package myrmex.colony.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.Task;
import myrmex.colony.Workload;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slash stands for the end of a line. */
class BatchTest {
  private static final String FLEET =
      "type,count,speed,cpu,memory,price,bandwidth/wide,1,1,4,1,1,8/deep,1,2,1,8,1,";

  private static InputStream text(String lines) {
    return new ByteArrayInputStream(lines.replace('/', '\n').getBytes(UTF_8));
  }

  private static NamedFleet fleet(String lines) throws IOException {
    return NamedFleet.read(text(lines), "fleet.csv");
  }

  private static FleetBatch list(String lines) throws IOException {
    return TaskList.read(text(lines), "tasks.csv", fleet(FLEET));
  }

  /** The task that has the cell comes first, before the tasks that it names. */
  private static FleetBatch withAfter(String ids, String cell) throws IOException {
    return list("id\tduration\tafter/child\t1\t" + cell + "/" + ids.replace("/", "\t1/") + "\t1");
  }

  @Test
  void releasesDataAndRequestsReachTheWorkload() throws IOException {
    String tasks =
        "id,duration,cpu,memory,release,after,output/c,1,0,0,,a b,/a,4,1,,30,,250e6/b,2,,1,,,";
    Workload workload = list(tasks).workload();

    assertThat(workload.release(1)).isEqualTo(30);
    assertThat(workload.parents(0)).containsExactly(1, 2);
    assertThat(workload.data(0, 1)).isZero();
    assertThat(workload.transfer(workload.data(0, 0), 0, 1)).isEqualTo(2);
    assertThat(workload.bandwidth(0)).isEqualTo(1e9);
    assertThat(IntStream.range(0, 3).filter(workload.requests()::takesWholeMachine))
        .containsExactly(0);

    Workload alone = TaskList.read(text(tasks), "t", fleet(FLEET).oneTaskAtATime()).workload();
    assertThat(alone.requests().canShare()).isFalse();
    assertThat(alone.parents(0)).containsExactly(1, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      value = {
        "a/b/c!a b!a/b",
        "a/b/c!a, b,c!a/b/c",
        "a/b/c!a ; b;!a/b",
        "a/b/c!a|b c!a/b/c",
        "a/b!a a!a",
        "a/b!['a', 'b']!a/b",
        "x[0]/x[1]![x[0], x[1]]!x[0]/x[1]",
        "[a]/[b]![a] [b]![a]/[b]",
        "1/2!2.0!2",
        "1/2!1,2!1/2",
        "load data/fit!load data!load data",
        "load data/fit!load data, fit!load data/fit",
        "Doe, J/fit!Doe, J!Doe, J",
        "Doe, J/fit!Doe, J; fit!Doe, J/fit",
        "a/b/a b!a b;!a b",
        "a/b/a b!a;b;!a/b",
        "x;y/z!x;y!x;y",
        "none/b!none!none",
        "a!None!``",
        "a!-!``",
        "a![]!``"
      })
  void afterIsSplitWhereThatLeavesIds(String ids, String cell, String parents) throws IOException {
    FleetBatch batch = withAfter(ids, cell);
    assertThat(
            Arrays.stream(batch.workload().parents(0))
                .mapToObj(parent -> batch.taskName(parent).toString())
                .collect(Collectors.joining("/")))
        .isEqualTo(parents);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "a/b/a b!a b!line 2: after holds \"a b\", which is the id of one task and also a list",
        "a/b/c/b,c!a,b,c!after holds \"b,c\"",
        "a/b!a x b!line 2: task \"child\" has the parent \"x\", and there is no such task.",
        "load data/fit!lode data!the parent \"lode data\"",
        "load data/fit!fit, lode data!the parent \"lode data\"",
        "load data/fit!load data fit!put ; between them",
        "a!child!the tasks form a cycle: \"child\" -> \"child\""
      })
  void aCellWithoutOneReadingIsRefused(String ids, String cell, String message) {
    assertThatThrownBy(() -> withAfter(ids, cell))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "id,duration,cores,memory/a,1,1,1!Name it cpu",
        "id,duration,NCPUS/a,1,1!Name it cpu",
        "id,duration,cpus_per_task/a,1,1!Name it cpu",
        "id,duration,Resource_List.ncpus/a,1,1!Name it cpu",
        "id,duration,Number of cores/a,1,1!Name it cpu",
        "id,duration,cpu,ReqMem/a,1,1,1!Name it memory",
        "id,duration,cpu,RAM (GB)/a,1,1,1!Name it memory",
        "id,duration,depends_on/a,1,!Name it after",
        "id,duration,DependsOn/a,1,!Name it after",
        "id,duration,Parents/a,1,!Name it after",
        "id,duration,predecessor ids/a,1,!Name it after",
        "id,duration,afer/a,1,!Name it after",
        "id,duration,arrival/a,1,!Name it release",
        "id,duration,submit_time/a,1,!Name it release",
        "id,duration,Release (s)/a,1,!Name it release",
        "id,duration,after,output_bytes/a,1,,!Name it output",
        "id,duration,after,output (MB)/a,1,,!Name it output",
        "id,duration,release/a,1,-5!line 2: release is -5; it must be 0 or more",
        "id,duration,release/a,1,1767225600!subtract the earliest",
        "id,duration,after/a,1,b/b,1,a!cycle: \"a\" -> \"b\" -> \"a\""
      })
  void aListThatWouldBeMisreadIsRefused(String tasks, String message) {
    assertThatThrownBy(() -> list(tasks))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anOutputWithoutAfterIsListedAsIgnored() throws IOException {
    assertThat(list("id,duration,output/a,1,a.log").origin().ignoredColumns())
        .containsExactly("output");
  }

  @Test
  void onlyAListWithParentsHasTheLimitOfAWorkflow() throws IOException {
    String many =
        IntStream.range(0, Dag.MOST_TASKS)
            .mapToObj(task -> "/" + task + ",1,")
            .collect(Collectors.joining("", "id,duration,after", "/last,1,"));

    assertThat(list(many + "-").problem().tasks()).isEqualTo(Dag.MOST_TASKS + 1);
    assertThatThrownBy(() -> list(many + "7")).hasMessageContaining("a list that uses after");
  }

  @ParameterizedTest
  @CsvSource({
    "bandwidth,0,bandwidth is 0; it must be in Gbit",
    "bandwidth,125000000,it must be in Gbit",
    "Bandwidth (Mbps),100,Name it bandwidth",
    "network_gbps,10,Name it bandwidth"
  })
  void aBandwidthInAnotherUnitIsRefused(String column, String value, String message) {
    assertThatThrownBy(
            () -> fleet("count,speed,cpu,memory,price," + column + "/1,1,1,1,1," + value))
        .hasMessageContaining(message);
  }

  @Test
  void aWorkflowTakesWholeVmsAndACostMatrixItsOwnMachines() throws IOException {
    Dag files = new DagBuilder("w").task("a", 6).task("b", 2).dependency("a", "b", 125e6).build();
    Workload onFleet = FleetBatch.ofWorkflow(files, "w", 0, fleet(FLEET)).workload();
    assertThat(onFleet.requests().canShare()).isFalse();
    assertThat(onFleet.ready(1, 0, new int[] {1, 0}, new double[2])).isEqualTo(6 / 2 + 1);

    Dag costs =
        new DagBuilder("m")
            .matrixRow("1", 5, 7)
            .matrixRow("2", 1, 2)
            .dependency("1", "2", 18)
            .build();
    Batch matrix = MatrixBatch.ofWorkflow(costs, "m", 0, new double[] {1, 3});
    assertThat(matrix.workload().ready(1, 0, new int[] {1, 0}, new double[2])).isEqualTo(7 + 18);
    assertThat(matrix.problem().price(1)).isEqualTo(3);
    assertThat(matrix.taskName(0)).isEqualTo(1);
    assertThatThrownBy(() -> MatrixBatch.ofWorkflow(costs, "m", 0, new double[] {1}))
        .hasMessageStartingWith("m: there are 1 prices for 2 machines");
  }

  @Test
  void aMissingRequestIsTheMedianAsFarAsItFits() throws IOException {
    Fleet fleet = fleet(FLEET).fleet();
    List<Task> tasks =
        List.of(
            Task.of("a", 1, 2, 0.25),
            Task.of("b", 1, 3, 0.5),
            Task.of("c", 1, 4, 0),
            Task.of("deep", 1, 0, 8),
            Task.of("bare", 1, 0, 0));
    FilledRequests filled = FilledRequests.of(tasks).orElseThrow();

    assertThat(tasks).map(task -> filled.cpuOf(task, fleet)).containsExactly(2., 3., 4., 1., 3.);
    assertThat(tasks)
        .map(task -> filled.memoryOf(task, fleet))
        .containsExactly(.25, .5, .5, 8., .5);
    assertThat(filled.describe()).endsWith("CPU 3 for 2 tasks, memory 0.5 for 2 tasks");
    assertThat(FilledRequests.of(tasks.subList(0, 2))).isEmpty();
    assertThat(FilledRequests.of(tasks.subList(3, 5)).orElseThrow().takeWholeVms()).isTrue();
  }

  /** The one VM has 4 cores, and half of its time. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "id,duration,cpu/a,10,2/b,10,2/c,10,2/d,10,2!false!40",
        "id,duration,cpu/a,10,2/b,10,2/c,10,2/d,10,2!true!80",
        "id,duration,cpu/a,10,2/b,10,2/c,10,!false!40",
        "id,duration,cpu,after,release/a,10,1,,5/b,10,1,a,!false!45"
      })
  void backgroundLoadIsAveragedOverTheTimeThatTheBatchTakes(
      String tasks, boolean exclusive, double window) throws IOException {
    LoadForecast half =
        new LoadForecast(
            new LoadForecast.Source("f", "default", "cpu_pct", 300),
            Map.of(0, new double[] {0.5}),
            0);
    NamedFleet fleet = fleet("count,speed,cpu,memory,price/1,1,4,4,1").with(half);
    FleetBatch batch = TaskList.read(text(tasks), "t", exclusive ? fleet.oneTaskAtATime() : fleet);

    assertThat(Objects.requireNonNull(batch.slowdown()).windowSeconds()).isEqualTo(window);
    assertThat(batch.workload().time(0, 0)).isEqualTo(20);
  }
}
