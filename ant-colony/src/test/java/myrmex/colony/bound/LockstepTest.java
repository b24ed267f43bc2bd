package myrmex.colony.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockstepTest {
  private static final Instance ONE_TASK = new Instance(new int[] {1}, new long[][] {{1000}});

  private static Bounds run(long nanos, boolean timed, ExactSolver.Worker... workers)
      throws InterruptedException {
    Bounds start = new Bounds(0, 0, new long[0], 1000, new int[1]);
    ExactSolver.Limit limit = new ExactSolver.Limit(nanos, timed, known -> false);
    return new Lockstep(ONE_TASK, start, limit, known -> {}).run(List.of(workers));
  }

  private static void idle(Bracket bracket) {
    while (bracket.spend(100_000)) {
      Thread.onSpinWait();
    }
  }

  /** The bounds that one worker sees while another raises them. */
  private static List<Long> seen(long raiserPause, long watcherPause) throws InterruptedException {
    List<Long> seen = new ArrayList<>();
    run(
        10_000_000,
        false,
        bracket -> {
          while (bracket.spend(70_000)) {
            LockSupport.parkNanos(raiserPause);
            bracket.excludeBySearch(bracket.lower());
          }
        },
        bracket -> {
          while (bracket.spend(300_000)) {
            LockSupport.parkNanos(watcherPause);
            seen.add(bracket.lower());
          }
        });
    return seen;
  }

  @Test
  void countedWorkGivesOneResultWhicheverWorkerIsSlower() throws InterruptedException {
    assertThat(seen(200_000, 0)).hasSize(33).isSorted().contains(2L).isEqualTo(seen(0, 1_000_000));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aProofEndsTheOtherWorker(boolean timed) throws InterruptedException {
    Bounds found =
        run(Long.MAX_VALUE, timed, LockstepTest::idle, bracket -> bracket.excludeBySearch(999));
    assertThat(found.lower()).isEqualTo(1000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soDoesAFailure(boolean timed) {
    ExactSolver.Worker failing =
        bracket -> {
          throw new OutOfMemoryError("no room");
        };
    assertThatThrownBy(() -> run(Long.MAX_VALUE, timed, LockstepTest::idle, failing))
        .isInstanceOf(OutOfMemoryError.class);
  }
}
