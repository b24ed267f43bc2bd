package myrmex.grid.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
  private static final Setting COUNT = Setting.count("resources", 1, 5000);
  private static final Setting LOAD = Setting.number("load", 0, 2).list();

  private static Scenario read(String text) throws IOException {
    return Scenario.read(
        new ByteArrayInputStream(text.getBytes(UTF_8)), "mine.csv", List.of(COUNT, LOAD));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setting,value\nresources,4\nload,0.5 1.5",
        "\ufeffSetting;Value\r\n Resources ; 4\r\n\r\nload;0.5  1.5\r\n",
        "value,setting\n4.0,resources\n\"0.5, 1.5\",load"
      })
  void aFileAsPeopleSaveItGivesTheSameValues(String text) throws IOException {
    assertThat(read(text).count(COUNT)).isEqualTo(4);
    assertThat(read(text).list(LOAD)).containsExactly(0.5, 1.5);
  }

  @Test
  void aPointAmongDecimalCommasIsNotGuessedAt() {
    assertThatThrownBy(() -> read("setting;value\nload;0,25 1.250\nresources;4"))
        .hasMessageContaining("decimal commas");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "resourses,4,|the nearest is resources",
        "resources,5001,|from 1 to 5000",
        "resources,2.5,|a whole number",
        "resources,1.000,|a whole number",
        "resources,2 3,|takes one number",
        "resources,,|has no value",
        "resources,many,|many",
        "load,1,|given twice",
        "resources,1,5|a comma splits",
        "|no row for resources"
      })
  void aBadRowIsNamed(String row, String message) {
    assertThatThrownBy(
            () -> read("setting,value,meaning\nload,1,\n" + Objects.requireNonNullElse(row, "")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("mine.csv", message);
  }
}
