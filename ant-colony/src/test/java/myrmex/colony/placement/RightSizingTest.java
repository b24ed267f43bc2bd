package myrmex.colony.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.placement.RightSizing.Advice;
import myrmex.colony.placement.RightSizing.Verdict;
import myrmex.colony.placement.RightSizing.Vm;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RightSizingTest {
  private static final int DAY = 288;
  private static final int STEPS = 28 * DAY;

  /** Four weeks of five-minute steps, the same for CPU and memory. */
  private static Vm vm(double size, IntToDoubleFunction curve) {
    return RightSizing.advise(
            new Demands(
                List.of("vm"),
                List.of("cpu_mhz", "memory_mb"),
                new double[] {1000, 1000},
                LongStream.range(0, STEPS).map(step -> step * 300).toArray(),
                List.of(
                    IntStream.range(0, 2 * STEPS)
                        .map(place -> place % STEPS)
                        .mapToDouble(curve)
                        .toArray())),
            List.of(new double[] {size}, new double[] {size}))
        .get(0);
  }

  private static void assertAdvice(Vm vm, Verdict verdict, double cpu, double memory) {
    assertThat(vm.verdict()).isEqualTo(verdict);
    assertThat(vm.metrics().stream().mapToDouble(Advice::advised).toArray())
        .containsExactly(cpu, memory);
  }

  @Test
  void steadyLoads() {
    assertAdvice(vm(100, step -> 2), Verdict.IDLE, 25, 50);
    assertAdvice(vm(100, step -> 10), Verdict.TOO_LARGE, 50, 50);
    assertAdvice(vm(100, step -> 48), Verdict.TOO_LARGE, 60, 60);
    assertAdvice(vm(100, step -> 70), Verdict.RIGHT, 100, 100);
    assertAdvice(vm(100, step -> 96), Verdict.TOO_SMALL, 120, 120);
    assertAdvice(vm(Double.NaN, step -> 40), Verdict.NO_SIZE, 50, 50);
  }

  @Test
  void oneSpikeSizesMemoryButNotCpuAndEndsIdleness() {
    assertAdvice(vm(100, step -> step == 9 ? 80 : 2), Verdict.TOO_LARGE, 50, 100);
  }

  @Test
  void historyIsTheSeriesOwnSpan() {
    assertAdvice(vm(100, step -> step >= STEPS - 12 ? 2 : 0), Verdict.TOO_LITTLE_HISTORY, 100, 100);
    assertAdvice(vm(100, step -> 0), Verdict.TOO_LITTLE_HISTORY, 100, 100);
    assertAdvice(
        vm(100, step -> step >= STEPS - 2 * DAY ? 2 : 0), Verdict.TOO_LITTLE_HISTORY, 100, 100);
    assertAdvice(vm(100, step -> step >= STEPS - 2 * DAY ? 96 : 0), Verdict.TOO_SMALL, 120, 120);
    assertAdvice(vm(100, step -> step >= STEPS - 3 * DAY ? 2 : 0), Verdict.TOO_LARGE, 50, 50);
  }

  @Property(tries = 30, seed = "4")
  void theAdviceCoversWhatWasUsedForHalfAnHour(
      @ForAll @IntRange(min = 1, max = 300) int level,
      @ForAll @IntRange(max = STEPS - 6) int start) {
    assertThat(vm(100, step -> step >= start && step < start + 6 ? level : 1).metrics())
        .allMatch(advice -> advice.advised() >= level);
  }

  private static SizingSavings savings(Estate estate, double ratio, double size, double advised)
      throws Exception {
    Vm vm = new Vm("vm", List.of(new Advice(Verdict.TOO_LARGE, size, 1, 1, advised)));
    return SizingSavings.of(
            Collections.nCopies(4, vm), List.of("cpu"), estate, Rules.NONE, new double[] {ratio})
        .orElseThrow();
  }

  @Test
  void theHostsThatAreSaved() throws Exception {
    Estate many = Estate.identical(new double[] {10});
    assertThat(savings(many, 2, 10, 5)).isEqualTo(new SizingSavings(2, 1, 2, 1));
    assertThat(savings(many, 1, 16, 4)).isEqualTo(new SizingSavings(4, 2, 4, 2));
    assertThat(savings(many, 1, Double.NaN, 9)).isEqualTo(new SizingSavings(1, 1, 1, 1));
    assertThat(savings(Sites.named(Sites.type(2, 3, 10)), 1, 10, 5))
        .isEqualTo(new SizingSavings(4, 2, 12, 6));
  }
}
