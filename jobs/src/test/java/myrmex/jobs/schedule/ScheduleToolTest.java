package myrmex.jobs.schedule;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import myrmex.colony.Budget;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.Scheduler;
import myrmex.gpu.Device;
import myrmex.jobs.Outcome;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleToolTest {
  @TempDir private Path folder;
  private Path matrix;
  private Path out;

  @BeforeEach
  void writeMatrix() throws IOException {
    matrix = Matrices.write(folder.resolve("times, 12:00 [a].txt"));
    out = folder.resolve("plan, 12:00 [a] ${x}");
  }

  private Outcome schedule(String options) {
    Stream<Object> own = Stream.of("schedule", "--etc", matrix, "--out", out);
    return myrmex(Stream.concat(own, Arrays.stream(options.split(" ", -1))).toArray());
  }

  private List<String[]> rows(String file) throws IOException {
    return Files.readAllLines(out.resolve(file)).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .toList();
  }

  @Test
  void theSummaryCanBeCheckedFromTheMatrixAndTheFilesAlone() throws IOException {
    Outcome outcome = schedule("--time 300ms --ants-only");
    outcome.assertSucceeded();
    double[] load = new double[6];
    for (String[] row : rows("assignment.csv")) {
      load[Integer.parseInt(row[1])] +=
          Matrices.TIMES[Integer.parseInt(row[0])][Integer.parseInt(row[1])];
    }
    double[] price =
        rows("machines.csv").stream().mapToDouble(row -> Double.parseDouble(row[2])).toArray();
    double bound =
        Arrays.stream(Matrices.TIMES)
            .mapToDouble(
                row ->
                    IntStream.range(0, 6).mapToDouble(j -> price[j] * row[j]).min().orElseThrow())
            .sum();

    JsonNode summary = Outcome.summary(out);
    double makespan = summary.get("makespan").asDouble();
    assertThat(summary.get("tasks").asInt()).isEqualTo(120);
    assertThat(makespan).isEqualTo(Arrays.stream(load).max().orElseThrow());
    assertThat(summary.get("lower_bound").asDouble()).isCloseTo(bound, withinPercentage(1e-9));
    assertThat(summary.get("gap").asDouble())
        .isEqualTo(makespan / summary.get("lower_bound").asDouble() - 1);
    assertThat(summary.get("device").asText()).matches("(cpu|gpu).*");
    assertThat(summary.get("search_seconds").asDouble()).isPositive();
    assertThat(outcome.out()).contains("makespan", "lower bound", "gap");
    assertThat(outcome.err()).contains("round 1 of 1");
  }

  @ParameterizedTest
  @CsvSource({"1, false", "4, false", "4, true"})
  void threadsAndMapTasksGiveTheLibrarysScheduleOnAnyNumberOfSlots(int slots, boolean jobs)
      throws Exception {
    schedule(
            "--steps 4000 --ants 5 --islands 3 --rounds 2 --seed 9 -D mapreduce.local.map.tasks.maximum="
                + slots
                + " -D myrmex.tasks.always-jobs="
                + jobs)
        .assertSucceeded();
    assertThat(Outcome.summary(out).get("search_steps").asLong()).isEqualTo(4000L * 5 * 3 * 2);
    Schedule expected =
        new Scheduler()
            .budget(Budget.ofSteps(4000, 5, 3, 2))
            .seed(9)
            .device(Device.CPU)
            .solve(Problem.ofMatrix(Matrices.TIMES))
            .schedule();
    assertThat(Files.readString(out.resolve("assignment.csv"))).startsWith("task,machine,");
    assertThat(rows("assignment.csv"))
        .map(row -> row[0] + "," + row[1])
        .containsExactly(
            IntStream.range(0, 120)
                .mapToObj(i -> i + "," + expected.machineOf(i))
                .toArray(String[]::new));
  }

  @Test
  void aDeadlineThatTakesBothSearchesGivesTheLibrarysCost() throws Exception {
    Scheduler library =
        new Scheduler()
            .budget(Budget.ofSteps(20_000, 4, 2, 2))
            .device(Device.CPU)
            .withoutExactSearch();
    Problem problem = Problem.ofMatrix(Matrices.TIMES, new double[] {1, 2, 3, 4, 5, 6});
    double deadline = library.solve(problem).makespan() * 1.004;
    Outcome outcome =
        schedule(
            "--steps 20000 --ants 4 --ants-only --prices 1,2,3,4,5,6 --objective cost --deadline "
                + deadline);
    outcome.assertSucceeded();
    assertThat(outcome.err()).contains("meeting the deadline: round 1", "lowering cost: round 2");
    assertThat(Outcome.summary(out).get("cost").asDouble())
        .isEqualTo(library.cheapestWithin(deadline).solve(problem).schedule().cost());
  }

  @Test
  void aGapOverABoundOfZeroIsNull() throws IOException {
    Files.writeString(matrix, "6.5 0 7 1");
    schedule("--algorithm round-robin").assertSucceeded();
    assertThat(Outcome.summary(out).get("gap").isNull()).isTrue();
  }

  @Test
  void stopsAtTheGapThatWasAskedForAndWritesHowItGotThere() throws IOException {
    schedule("--steps 1000000000 --gap 2%").assertSucceeded();
    JsonNode summary = Outcome.summary(out);
    assertThat(summary.get("gap").asDouble()).isLessThanOrEqualTo(0.02);
    assertThat(rows("convergence.csv"))
        .map(row -> Double.parseDouble(row[1]))
        .startsWith(summary.at("/min_min/makespan").asDouble())
        .endsWith(summary.get("makespan").asDouble())
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void oneStepOptionFixesAllFourWithoutTheHardware() throws IOException {
    schedule("--steps 100 --without neighbours,seeding --device CPU").assertSucceeded();
    assertThat(Outcome.summary(out).get("settings").toString())
        .isEqualTo(
            """
            {"algorithm":"colony","objective":"makespan","mechanisms":["bidirectional","prices"],"device":"cpu",\
            "steps":100,"ants":8,"islands":2,"rounds":2}""");
  }

  @Test
  void runsAsAHadoopToolOnAGzippedMatrix() throws Exception {
    Path zipped = folder.resolve("times.gz");
    try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      Files.copy(matrix, gzip);
    }
    String[] args = {"--etc", zipped.toString(), "--algorithm", "min-min", "--out", out.toString()};
    assertThat(ToolRunner.run(new ScheduleTool(), args)).isZero();
    assertThat(Outcome.summary(out).get("search_steps").asLong()).isZero();
    assertThat(rows("assignment.csv")).hasSize(120);

    Files.write(zipped, Arrays.copyOf(Files.readAllBytes(zipped), 500));
    myrmex("schedule", "--etc", zipped, "--out", folder.resolve("cut"))
        .assertRefused("times.gz is cut off");
  }

  @Test
  void withoutAGpuDoctorAndAutoAndGpuAllGiveOneCause() throws IOException {
    String line =
        myrmex("doctor").out().lines().filter(l -> l.startsWith("GPU")).findFirst().orElseThrow();
    assumeTrue(line.endsWith("ants run on the CPU"), "this machine has a GPU");
    String cause = line.replaceAll("^GPU +|; ants run on the CPU$", "");

    Outcome demanded = schedule("--steps 10 --device gpu");
    assertThat(demanded.exitCode()).isEqualTo(1);
    assertThat(demanded.err()).contains(cause).doesNotContain("Exception");
    assertThat(out).doesNotExist();

    schedule("--steps 10").assertSucceeded();
    assertThat(Outcome.summary(out).get("device").asText()).isEqualTo("cpu (" + cause + ")");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--time soon|is not a time such as 500ms",
        "--time 0s|time must be above 0",
        "--time 1s --steps 5|give only one of them",
        "--islands 0|islands is 0; it must be at least 1",
        "--ants -3|ants is -3; it must be at least 1",
        "--algorithm best|is not one of [colony, min-min",
        "--machines 0|must be at least 1",
        "--fleet f.csv|--fleet goes with --tasks",
        "--tasks x|exactly one of --etc FILE, --tasks PATH and --workflow FILE",
        "--arrivals|an ETC matrix has no release times",
        "--negative-as-zero|goes with --workflow",
        "--billing 0s|the billing period must be above 0",
        "--classpath x|give its class to --algorithm",
        "--check x --time 1s|leave out --time",
        "--objective cost|--objective cost and --deadline go together",
        "--objective cost --deadline 1|the makespan is at least",
        "--objective cost --deadline -1|it must be from 0",
        "--objective cost --deadline 9e9 --algorithm mct|only shortens the makespan",
        "--algorithm min-min --device gpu|runs on the CPU only",
        "--gap 0.5|may be a share or a percentage",
        "--elasticity 0|it must be above 0",
        "--since 5|--since and --until go with --tasks",
        "--prices 1,2|there are 2 prices for 6 machines",
        "--resume --overwrite|give only one of them",
        "--sed 1|Did you mean --seed?"
      })
  void badUsageIsRefusedBeforeAnythingIsWritten(String options, String message) {
    schedule(options).assertRefused(message);
    assertThat(out).doesNotExist();
  }

  @Test
  void aMatrixMayBeUtf16IfItHasAByteOrderMark() throws IOException {
    Files.writeString(matrix, "1.5 2\r\n3 4\r\n", StandardCharsets.UTF_16LE);
    schedule("--algorithm mct").assertRefused(matrix + " line 1", "not UTF-8");

    Files.writeString(matrix, "1.5 2\r\n3 4\r\n", StandardCharsets.UTF_16);
    schedule("--algorithm mct").assertSucceeded();
    assertThat(rows("assignment.csv")).hasSize(2);
  }

  @Test
  void aBadMatrixLeavesNoOutput() throws IOException {
    Files.writeString(matrix, "1.5 2\n3 -4\n");
    schedule("--time 1s").assertRefused(matrix + " line 2", "negative");
    Files.delete(matrix);
    schedule("--time 1s").assertRefused(matrix + " does not exist");
    Files.createDirectory(matrix);
    schedule("--time 1s").assertRefused(matrix + " is a folder");
    assertThat(out).doesNotExist();
  }
}
