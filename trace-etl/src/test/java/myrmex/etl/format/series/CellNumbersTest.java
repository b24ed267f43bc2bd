package myrmex.etl.format.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import myrmex.core.BadInputException;
import myrmex.etl.format.ReadOptions.Comma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellNumbersTest {
  private static double last(Comma chosen, String cells) {
    CellNumbers numbers = new CellNumbers(chosen, "", true);
    double[] all = Arrays.stream(cells.split(";", -1)).mapToDouble(numbers::parse).toArray();
    return all[all.length - 1];
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      AUTO      | 0.5;1.204      | 1.204
      AUTO      | 0,5;1,204      | 1.204
      AUTO      | 1,204.5;2,350  | 2350
      AUTO      | 1,204,000      | 1204000
      AUTO      | 1.204,5        | 1204.5
      AUTO      | -1 204,5       | -1204.5
      AUTO      | 1'204          | 1204
      THOUSANDS | 1,204          | 1204
      THOUSANDS | 1.204          | 1.204
      DECIMAL   | 1,204          | 1.204
      DECIMAL   | 1.204          | 1204
      """)
  void aNumberReadsAsItsFileMeansIt(Comma chosen, String cells, double value) {
    assertThat(last(chosen, cells)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AUTO      | 987;1,204     | --comma thousands
      AUTO      | 987;1.204     | --comma decimal
      AUTO      | 0.5;1.204;0,5 | --comma decimal
      AUTO      | 0,5;1.204     | --comma decimal
      AUTO      | 0,5;1,204.5   | in one way
      THOUSANDS | 0,5           | --comma thousands
      """)
  void oneThatIsOpenFailsTheFile(Comma chosen, String cells, String cause) {
    assertThatThrownBy(() -> last(chosen, cells))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
