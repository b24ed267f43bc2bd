package myrmex.benchmarks.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.kit.TwinCheck.Result;
import myrmex.benchmarks.kit.TwinCheck.Work;
import myrmex.gpu.Device;
import org.junit.jupiter.api.Test;

class TwinCheckTest {
  private static final Duration AMPLE = Duration.ofDays(1);

  private static Work work(String label, long onTwin, long onGpu) {
    return new Work(
        label,
        device ->
            new Result(new long[] {7, device == Device.GPU ? onGpu : onTwin}, device.toString()));
  }

  private static String run(Duration time, Work... sizes) throws Exception {
    Table table = TwinCheck.emptyTable();
    new TwinCheck("kernel", work("idle", 0, 0), List.of(sizes)).run(new TimeLimit(time), table);
    return table.toString();
  }

  @Test
  void theLargestSizeIsReported() throws Exception {
    assertThat(run(AMPLE, work("small", 1, 1), work("large", 2, 2)))
        .contains("| kernel | large | identical |");
  }

  @Test
  void aMatchThatSaysNothingIsMarked() throws Exception {
    assertThat(run(AMPLE, work("small", 0, 0))).contains("neither changed its start");
  }

  @Test
  void aDifferenceAtAnySizeFails() {
    assertThatThrownBy(() -> run(AMPLE, work("small", 1, 1), work("large", 2, 3)))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContainingAll("mismatch in kernel, with large", "at value 1 of 2");
  }

  @Test
  void workThatNeverReachedTheGpuFails() {
    Work onCpu = new Work("small", device -> new Result(new long[] {1}, "cpu"));
    assertThatThrownBy(() -> run(AMPLE, onCpu)).hasMessageContaining("did not reach the GPU");
  }

  @Test
  void aCheckThatNeverEndsFails() {
    Work endless =
        new Work(
            "endless",
            device -> {
              Thread.currentThread().join();
              throw new AssertionError("a thread cannot outlive itself");
            });
    assertThatThrownBy(() -> run(Duration.ofMillis(50), endless))
        .hasMessage("kernel did not finish its smallest size in time");
  }
}
