package myrmex.benchmarks.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import myrmex.benchmarks.harness.CpSat;
import myrmex.benchmarks.harness.Generated;
import myrmex.benchmarks.harness.Highs;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Trial;
import myrmex.colony.Algorithm;
import myrmex.colony.Budget;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** How finished runs are counted in the tables. */
class StandingsTest {
  private static final Method COLONY =
      new MyrmexMethod("colony", Algorithm.COLONY, Budget::ofTime, UnaryOperator.identity());
  private static final List<KnownOptimum> KNOWN =
      List.of(
          new KnownOptimum("a/1", 10, 2, List.of(10.0, 4.0, 5.0)),
          new KnownOptimum("b/1", 10, 2, List.of(5.0, 5.0, 5.0)));

  private static Trial run(@Nullable Double makespan, double bound) {
    return new Trial(
        new Trial.Key("any", "any", 1, 3), makespan, 1, List.of(), Map.of(Trial.BOUND, bound));
  }

  private static Series series(Method method, List<? extends Instance> instances, Trial... runs) {
    return new Series(method, List.copyOf(instances), List.of(List.of(runs)));
  }

  private static String identical(Method method, Trial... runs) {
    return IdenticalMachines.render(KNOWN, List.of(series(method, KNOWN, runs)));
  }

  @Test
  void theColonyIsHeldToTheBetterSolverOnEachInstance() {
    List<Generated> three = Generated.rotation(3).subList(0, 3);
    Series colony = series(COLONY, three, run(100.0, 100), run(110.0, 100), run(120.0, 100));
    Series cpSat = series(new CpSat(), three, run(101.0, 0), run(110.0, 110), run(null, 0));
    Series highs = series(new Highs(), three, run(null, 0), run(111.0, 100), run(119.0, 100));

    assertThat(new Families(colony, List.of(cpSat, highs)).render(three))
        .contains("| All | 1 | 1 | 1 | 2 of 3 (66.7%) |")
        .contains("| All | `colony`, 3 s | 10.000% | 1 of 3 (33.3%) |")
        .contains("| All | HiGHS, 3 s | 15.000%; none in 1 of 3 | 0 of 3 (0.0%) |")
        .endsWith("|---|\n| `500x30/u1-100` | 120 | none | 119 |\n");
    assertThat(new Bounds(List.of(colony, cpSat, highs)).of(three.get(1))).isEqualTo(110);
  }

  @Test
  void anOptimumIsProvenOnlyByTheRunsOwnBound() {
    assertThat(identical(COLONY, run(10.0, 10), run(10.0, 8)))
        .contains("| `b` | `colony` | 1 of 1 (100.0%) | 0 of 1 (0.0%) |")
        .contains("| All | `colony` | 2 of 2 (100.0%) | 1 of 2 (50.0%) |");
  }

  @Test
  void aFalseBoundOfMyrmexFailsThePart() {
    assertThatIllegalStateException()
        .isThrownBy(() -> identical(COLONY, run(10.0, 10), run(11.0, 11)))
        .withMessageContaining("`b/1` claims a bound of 11");
  }

  @Test
  void aMakespanUnderTheOptimumFailsThePart() {
    assertThatIllegalStateException()
        .isThrownBy(() -> identical(new Highs(), run(9.0, 0), run(10.0, 0)))
        .withMessageContaining("`a/1` has a makespan of 9");
  }

  @Test
  void aFalseBoundOfASolverIsNamedAndProvesNoOptimum() {
    assertThat(identical(new Highs(), run(10.0, 10), run(11.0, 11)))
        .contains("| All | HiGHS | 1 of 2 (50.0%) | 1 of 2 (50.0%) |")
        .contains("HiGHS on `b/1` claims a bound of 11");
  }
}
