package myrmex.core.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SimulationTest {
  @Test
  void eventsHappenByTimeAndThenInTheOrderInWhichTheyWereSet() {
    Simulation clock = new Simulation();
    StringBuilder seen = new StringBuilder();
    clock.at(2, () -> seen.append('b'));
    clock.at(
        1,
        () -> {
          seen.append('a');
          clock.after(1, () -> seen.append('d'));
        });
    clock.at(2, () -> seen.append('c'));
    clock.at(3, () -> seen.append('e'));

    assertThat(clock.runUntil(() -> seen.length() == 4)).isEqualTo(4);
    assertThat(seen).hasToString("abcd");
    assertThatThrownBy(() -> clock.at(1, () -> {})).hasMessageContaining("has passed");
  }

  @Test
  void drawsDependOnSeedPurposeAndNumberAlone() {
    assertThat(new RandomStream(1, "a", 0).permutation(20))
        .isEqualTo(new RandomStream(1, "a", 0).permutation(20))
        .isNotEqualTo(new RandomStream(2, "a", 0).permutation(20))
        .isNotEqualTo(new RandomStream(1, "b", 0).permutation(20))
        .isNotEqualTo(new RandomStream(1, "a", 1).permutation(20));
  }
}
