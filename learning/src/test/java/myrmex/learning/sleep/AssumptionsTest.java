package myrmex.learning.sleep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssumptionsTest {
  private static Assumptions usualWith(String row, String other) throws IOException {
    String text = Files.readString(Path.of("../conf/sleep.csv")).replace(row, other);
    return Assumptions.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "s.csv");
  }

  @Test
  void eachFigureIsReadByItsName() throws IOException {
    assertThat(usualWith("asleep_w,10", "Asleep_W,7.5"))
        .isEqualTo(new Assumptions(300, 60, 7.5, 10, 6, 3, 5, 27, 90));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "wake_s,300 > wake_s,-1 > from 0 to 3600 for wake_s",
        "cpu_limit_c,90 > cpu_limit_c,194 > from 30 to 125 for cpu_limit_c",
        "supply_c_per_hour,5 > supply_c_per_hour,0 > from 0.1",
        "wake_s,300 > wake_min,5 > there are wake_s",
        "wake_s,300 > suspend_s,300 > suspend_s is given twice"
      })
  void aBadFigureIsRefusedByName(String row, String other, String message) {
    assertThatThrownBy(() -> usualWith(row, other))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("s.csv", message);
  }
}
