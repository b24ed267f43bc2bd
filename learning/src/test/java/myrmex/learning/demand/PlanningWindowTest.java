package myrmex.learning.demand;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;

class PlanningWindowTest {
  @Test
  void aLateSampleDoesNotEndASeries() {
    List<Curve> curves =
        List.of(Curve.of("gone", 3600, new double[2]), Curve.of("late", 3600, new double[29]));

    assertThat(PlanningWindow.of(curves, 29 * 3600, 3600).ended())
        .extracting(Curve::name)
        .containsExactly("gone");
  }
}
