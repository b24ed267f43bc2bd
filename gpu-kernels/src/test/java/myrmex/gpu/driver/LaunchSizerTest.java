package myrmex.gpu.driver;

import static myrmex.gpu.driver.LaunchSizer.TARGET_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchSizerTest {
  private static final long OVERHEAD_NANOS = 20_000;

  private final LaunchSizer sizer = new LaunchSizer();

  /** The time of a launch on a made-up device, whose blocks take turns. */
  private long launch(int blocks, long nanosPerWork) {
    long nanos = OVERHEAD_NANOS + sizer.next(blocks) * blocks * nanosPerWork;
    sizer.took(nanos, 1);
    return nanos;
  }

  private void settle(int blocks, long nanosPerWork) {
    for (int i = 0; i < 12; i++) {
      assertThat(launch(blocks, nanosPerWork)).isLessThanOrEqualTo(TARGET_NANOS + OVERHEAD_NANOS);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1000, 500_000})
  void launchesGrowToTheTargetOnAnyDevice(long nanosPerWork) {
    settle(1, nanosPerWork);
    assertThat(launch(1, nanosPerWork)).isGreaterThan(TARGET_NANOS * 9 / 10);
  }

  @Test
  void workThatGetsNineTimesSlowerStaysUnderHalfASecondAndIsCutAtOnce() {
    settle(1, 1000);
    assertThat(launch(1, 9000)).isLessThan(500_000_000);
    assertThat(launch(1, 9000)).isLessThan(TARGET_NANOS * 11 / 10);
  }

  @Test
  void moreBlocksGetLessWorkEach() {
    settle(2, 100);
    assertThat(launch(2000, 100)).isLessThanOrEqualTo(TARGET_NANOS);
  }

  @Test
  void launchesThatEndEarlyDoNotGrow() {
    long first = sizer.next(16);
    sizer.took(1000, 0);
    assertThat(sizer.next(16)).isEqualTo(first);
  }
}
