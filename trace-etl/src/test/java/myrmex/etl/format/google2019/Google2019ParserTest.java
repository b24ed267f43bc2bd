package myrmex.etl.format.google2019;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import myrmex.etl.Rows;
import myrmex.etl.text.LineParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Google2019ParserTest {
  private static final String EVENT =
      "{\"time\":\"5\",\"type\":\"3\",\"collection_id\":\"330587238433\",";

  private final LineParser parser = new Google2019Parser(Google2019Table.INSTANCE_EVENTS);

  @Test
  void numbersAreReadHoweverTheyAreSpelt() {
    String line =
        EVENT
            + " \"machine_id\": -1, \"priority\":null, \"resource_request\":{\"cpus\":1,\"memory\":9.5e-07}}";
    assertThat(
            Stream.of(
                    "collection_id",
                    "machine_id",
                    "priority",
                    "instance_index",
                    "cpu_request",
                    "memory_request")
                .map(column -> Rows.value(parser, line, column)))
        .containsExactly(330587238433L, -1L, null, null, 1.0, 9.5e-7);
  }

  @Test
  void listsAndUnknownMembersAreKeptAsJson() {
    String line =
        EVENT
            + "\"constraint\":[{\"name\":\"é]\"}],\"note\":\"a\\\"b\",\"n\":1.50,\"resource_request\":{\"gpus\":[2]}}";
    assertThat(Rows.value(parser, line, "constraints")).isEqualTo("[{\"name\":\"é]\"}]");
    assertThat(Rows.value(parser, line, "other_fields"))
        .isEqualTo("{\"note\":\"a\\\"b\",\"n\":1.50,\"resource_request.gpus\":[2]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "type":"11"} | from 0 to 10
      "machine_id":"6.25E+09"} | machine_id is "6.25E+09"
      "resource_request":{"cpus":-1}} | not negative
      "resource_request":7} | an object
      "priority":"1" | not one whole JSON object
      "priority":"1"} {} | not one whole JSON object
      "x":[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]} | limit of 16
      """)
  void aBadLineNamesItsCause(String rest, String cause) {
    assertThat(((LineParser.Rejected) Rows.parse(parser, EVENT + rest)).reason()).contains(cause);
  }
}
