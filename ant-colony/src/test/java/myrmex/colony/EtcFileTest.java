package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables a slash stands for the end of a line. */
class EtcFileTest {
  private static Problem read(String lines, int machines) throws IOException {
    return EtcFile.read(new StringReader(lines.replace('/', '\n')), "etc.txt", machines);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3 2 0/5/7/0/1.5/2/300|0",
        "3 2/5 7/0 1.5/2 300|0",
        "3 2/5 7/0 1.5/2 300|2",
        "3 2/5 7 0 1.5/2 300|0",
        "5 7/0 1.5/2 300|0",
        "5 7/0 1.5/2 300|2",
        "5/7/0/1.5/2/300|2",
        "5 7 0 1.5 2 300|2",
        "'\ufeff# times\r/\r/ 3\t2 \r/5.0\u00a07 # first\r-0 15e-1\r/+2 3E2\r/\r/'|0"
      })
  void everyLayoutGivesTheSameMatrix(String lines, int machines) throws IOException {
    Problem problem = read(lines, machines);
    assertThat(problem.machines()).isEqualTo(2);
    assertThat(IntStream.range(0, 2 * problem.tasks()).mapToDouble(i -> problem.time(i / 2, i % 2)))
        .containsExactly(5.0, 7.0, 0.0, 1.5, 2.0, 300.0);
  }

  @Test
  void theMachinesOptionSettlesAFirstRowThatLooksLikeAHeader() throws IOException {
    assertThat(read("4 2/1 2/3 4", 2).tasks()).isEqualTo(3);
    assertThat(read("3 2 5/1 1 1/2 2 2", 3).tasks()).isEqualTo(3);
    assertThat(read("4 2", 2).tasks()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/ /|0|etc.txt holds no times",
        "1.5 2/3 4/5/6 7|0|etc.txt line 3: 1 times, where line 1 has 2",
        "7 8 9/1 2 3/4 5|0|etc.txt line 3: 2 times, where line 1 has 3",
        "1 2 3/4 5/6 7 8|0|etc.txt line 2: 2 times, where line 1 has 3",
        "3 3/1 2 3/4 5/6 7 8|0|etc.txt line 3: 2 times, where line 2 has 3",
        "3 3/1 2/4 5 6/6 7 8|0|etc.txt line 2: 2 times, where the header announces 3",
        "3 2 0/1/2/3/4|0|etc.txt line 1: the header announces 3 tasks on 2 machines, but 4 times follow",
        "0 4|0|etc.txt line 1: the header announces 0 tasks",
        "4 2/1 2/3 4|0|etc.txt line 1: this may be a task, or a header for 4 tasks on 2 machines",
        "2 2 0/1/2/3/4|4|etc.txt line 1: the header announces 2 tasks on 2 machines, but --machines is 4",
        "1.5/2/3|0|etc.txt has one time on each line",
        "1.5/2/3|2|etc.txt holds 3 times, which 2 machines do not divide",
        "1.5 2 3/4 5 6|2|etc.txt line 1: every row has 3 times, but --machines is 2",
        "2 2/1 2/3 -4|0|etc.txt line 3: a time is \"-4\", which is negative",
        "1 NaN|0|etc.txt line 1: a time is \"NaN\", which is not a number",
        "1 5d|0|etc.txt line 1: a time is \"5d\", which is not a number",
        "1 1e200|0|etc.txt line 1: a time is \"1e200\", which is above 1e100",
        "1,5 2,5|0|etc.txt line 1: a time is \"1,5\", but times are separated by whitespace",
        "2000000000 2000000000/1|0|etc.txt is too large: its first line announces 2000000000 tasks"
      })
  void aBadFileIsNamedWithThePlace(String lines, int machines, String start) {
    assertThatThrownBy(() -> read(lines, machines))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(start);
  }

  @Test
  void readingStopsAtTheLimit() {
    assertThatThrownBy(
            () ->
                new EtcFile(new StringReader("1.5 2\n".repeat(99)), "etc.txt", 10, new double[0])
                    .read(0))
        .hasMessageContaining("goes on past line 6", "the limit with this heap is 10 times");
  }
}
