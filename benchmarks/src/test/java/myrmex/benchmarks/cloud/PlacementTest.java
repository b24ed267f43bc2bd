package myrmex.benchmarks.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import myrmex.benchmarks.harness.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  private static final List<Vm> VMS =
      List.of(new Vm("s-0", "s", 1, 0.5, 0.5, 1, ""), new Vm("l-0", "l", 2, 1, 1, 10, ""));
  private static final Case MIXED =
      new Case(
          "mixed",
          List.of(
              new Job("a", 4000, 0.6, 0.1, 0),
              new Job("b", 4000, 0.4, 0.5, 0),
              new Job("c", 4000, 0.1, 0.6, 10),
              new Job("whole", 4000, 0, 0, 0)),
          VMS,
          List.of(new Case.Edge(0, 3, 5)),
          List.of());

  private static Placement place(String vms, String starts) {
    return new Placement(
        MIXED,
        Arrays.stream(vms.split(" ")).mapToInt(Integer::parseInt).toArray(),
        Arrays.stream(starts.split(" ")).mapToDouble(Double::parseDouble).toArray());
  }

  @Test
  void aValidScheduleHasItsFigures() {
    Placement placement = place("1 1 1 0", "0 0 2000 2005");

    assertThat(placement.makespan()).isEqualTo(6005);
    assertThat(placement.meanWait()).isEqualTo((1990 + 2005) / 4.0);
    assertThat(placement.hourlyCost()).isEqualTo(2 * 1 + 2 * 10);
  }

  @ParameterizedTest
  @CsvSource({
    "0 1 1 0, 0 0 2000 9000, a does not fit",
    "1 0 1 0, 0 0 9 9000, c starts before its release",
    "1 1 1 0, 0 0 2000 2004, whole starts before its parent's data",
    "1 1 1 0, 0 0 1999 9000, c overfills the CPU",
    "1 1 1 0, 5000 0 1999 9000, c overfills the memory",
    "1 1 1 1, 0 0 2000 3999, whole overfills"
  })
  void eachBrokenRuleIsFound(String vms, String starts, String message) {
    assertThatThrownBy(() -> place(vms, starts)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"a, b is missing", "a a, placed twice"})
  void aFileMustHaveEachTaskOnce(String tasks, String message, @TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.csv"),
            "task,machine,start\n" + (tasks + " ").replace(" ", ",l-0,0\n"));
    assertThatThrownBy(() -> Placement.read(MIXED, file)).hasMessageContaining(message);
  }

  @Test
  void aScheduleUnderMyrmexsBoundFailsThePart() {
    Trial.Key key = new Trial.Key("m", "i", 1, 0);
    Trial own = new Trial(key, 12.0, 1, List.of(), Map.of(Trial.BOUND, 10.0));
    Trial peer = new Trial(key, 9.0, 1, List.of(), Map.of());

    assertThat(Runs.bound(List.of(own), List.of(), Trial::finalMakespan)).isEqualTo(10);
    assertThatThrownBy(() -> Runs.bound(List.of(own), List.of(peer), Trial::finalMakespan))
        .hasMessageContaining("under Myrmex's bound");
  }

  @Test
  void cpSatSharesVms() {
    Job half = new Job("h", 7.5, 0.5, 0.1, 0);
    Job deep = new Job("d", 7.5, 0.1, 0.9, 0);
    Case instance = new Case("c", List.of(half, half, deep, deep), VMS, List.of(), List.of());
    Placement inTurn = new Placement(instance, new int[] {1, 1, 1, 1}, new double[] {0, 4, 8, 12});

    CpSatSchedule.Answer answer = CpSatSchedule.solve(instance, inTurn, Duration.ofMinutes(1), 1);

    assertThat(answer.placement().makespan()).isCloseTo(7.5, within(1e-3));
    assertThat(answer.bound()).isCloseTo(7.5, within(1e-3));
  }

  /** A fork: the child with the cheaper transfer should leave its parent's machine. */
  @Test
  void cpSatPaysForTransfers() {
    List<Double> ten = List.of(10.0, 10.0);
    Case fork =
        new TaskGraphs.Graph(
                "f", 23, List.of(ten, ten, ten), List.of(List.of(1, 2, 3), List.of(1, 3, 8)))
            .asCase();
    Placement inTurn = new Placement(fork, new int[3], new double[] {0, 10, 20});

    CpSatSchedule.Answer answer = CpSatSchedule.solve(fork, inTurn, Duration.ofMinutes(1), 1);

    assertThat(answer.placement().makespan()).isEqualTo(23);
    assertThat(answer.bound()).isEqualTo(23);
  }

  @Test
  void noTaskOfASliceSetsItsBound() {
    List<Job> drawn = GoogleBatch.draw(SharedMillion.jobs(20_000), 200, VMS);
    double cpu = drawn.stream().mapToDouble(job -> job.seconds() * job.cpu()).sum();
    double memory = drawn.stream().mapToDouble(job -> job.seconds() * job.memory()).sum();

    assertThat(drawn)
        .hasSize(200)
        .doesNotHaveDuplicates()
        .allMatch(job -> job.seconds() / 2 <= Math.max(cpu, memory) / 2.5 / 2);
  }
}
