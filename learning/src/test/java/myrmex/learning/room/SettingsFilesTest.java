package myrmex.learning.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.DoubleStream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsFilesTest {
  private static InputStream lines(String text) {
    return new ByteArrayInputStream(text.replace('|', '\n').getBytes(UTF_8));
  }

  @Test
  void coolingIsLinearBetweenItsPointsInAnyOrderAndLevelBeyond() throws IOException {
    CoolingCurve cooling = CoolingCurve.read(lines("cop,rack_temp_c|2,80|4,40"), "c.csv");
    assertThat(DoubleStream.of(0, 40, 50, 80, 99).map(temp -> 1 / cooling.overhead(temp)))
        .containsExactly(4.0, 4.0, 3.5, 2.0, 2.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "rack_temp_c,cop > no rows",
        "rack_temp_c,cop|40,0 > from 0.1 to 100",
        "rack_temp_c,cop|313,4 > Celsius",
        "rack_temp_c,cop|40,4|40,3 > line 3",
        "temp,cop|40,4 > rack_temp_c"
      })
  void badCoolingIsRefused(String text, String message) {
    assertThatThrownBy(() -> CoolingCurve.read(lines(text), "c.csv"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("c.csv", message);
  }

  @Test
  void aRewardIsReadByName() throws IOException {
    assertThat(
            RewardWeights.read(
                lines("setting,value|hot_spot_c,75|Per_Degree,2|per_hot_spot_pct,0|per_watt,0.1"),
                "r.csv"))
        .isEqualTo(new RewardWeights(0.1, 2, 0, 75));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "per_watt,1 > no row for per_degree, per_hot_spot_pct, hot_spot_c",
        "per_wat,1 > there are per_watt",
        "per_watt,-1 > from 0",
        "per_watt,1|per_watt,2 > twice",
        "per_watt,0|per_degree,0|per_hot_spot_pct,0|hot_spot_c,80 > every weight"
      })
  void aBadRewardIsRefused(String rows, String message) {
    assertThatThrownBy(() -> RewardWeights.read(lines("setting,value|" + rows), "r.csv"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("r.csv", message);
  }
}
