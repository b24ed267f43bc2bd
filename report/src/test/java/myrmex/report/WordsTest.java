package myrmex.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0 s",
    "0.04, 40 ms",
    "90, 90 s",
    "300, 5 min",
    "27000, 7.5 h",
    "345600, 4 days",
    "121206200, 3.84 years",
    "NaN, unknown"
  })
  void aDurationTakesTheUnitThatPeopleUse(double seconds, String expected) {
    assertThat(Words.duration(seconds)).isEqualTo(expected);
  }
}
