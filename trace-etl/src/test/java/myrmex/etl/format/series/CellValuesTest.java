package myrmex.etl.format.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.etl.format.ReadOptions.Comma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellValuesTest {
  /** The value of the first cell, once all have been read. */
  private static double first(String cells) {
    List<Quantity> all = Arrays.stream(cells.split(";", -1)).map(Quantity::of).toList();
    CellValues values =
        new CellValues(
            new CellNumbers(Comma.AUTO, "", false),
            CellValues.unitOf(all).map(unit -> Map.of("m", unit)).orElse(Map.of()));
    return all.stream().mapToDouble(cell -> values.parse("m", cell)).toArray()[0];
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      40.5%                | 40.5
      40,5 %               | 40.5
      1.1 kW;950 W         | 1100
      950W;1.2kW           | 950
      500 mW               | 0.5
      1,204.5 W            | 1204.5
      1 204 W              | 1204
      1e3 W                | 1000
      512 MiB;1.5 GiB      | 536870912
      2 MB/s;900 kB/s      | 2000000
      3 Mbps;20 kb/s       | 3000000
      -4.5 °C;61°C         | -4.5
      1.5 mins;250 ms      | 90
      1.2 K;950            | 1200
      1.2 K;3 Mil          | 1200
      1.2K req/s;9 req/s   | 1200
      4200 rpm             | 4200
      0;5 W;6 W            | 0
      """)
  void aValueComesToTheUnitWithoutAPrefix(String cells, double value) {
    assertThat(first(cells)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      61 °C;140 °F       | in °C, which does not go with its value 140 °F
      950 W;1 kWh        | 1 kWh
      8 MB/s;9 Mb/s      | 9 Mb/s
      950 W;960 W;970    | its value 970
      987;1.2 kW         | a plain number
      300 K;301 K        | thousands or kelvins
      900;512M           | 1000 or of 1024
      900;1.5K           | 1000 or of 1024
      1,204 W            | --comma
      61 \ufffdC         | UTF-8
      """)
  void unitsThatAreOpenOrDoNotGoTogetherFailTheFile(String cells, String cause) {
    assertThatThrownBy(() -> first(cells))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"5%;1;2", "3rd;1;2", "1e308 kW"})
  void aStrayOnlyRejectsItsLine(String cells) {
    assertThatThrownBy(() -> first(cells)).isInstanceOf(NumberFormatException.class);
  }
}
