package myrmex.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import myrmex.core.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoldoutTest {
  @ParameterizedTest
  @CsvSource({
    "0.2, 288, 230",
    "0.2, 15, 12",
    "0.2, 16, 12",
    "0.2, 1, 0",
    "0, 7, 7",
    "0.07, 100, 93",
    "0.2, 0, 0"
  })
  void roundsWhatIsKeptBackUp(double share, int points, int known) {
    assertThat(new Holdout(share).known(points)).isEqualTo(known);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.1, 1, 20, Double.NaN})
  void refusesWhatIsNoShare(double share) {
    assertThatThrownBy(() -> new Holdout(share))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("such as 0.2");
  }
}
