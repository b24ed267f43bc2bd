package myrmex.etl.format.google2019;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.etl.format.FormatContract;
import myrmex.etl.text.LineParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The CSV form of the 2019 trace, held to the contract and to the JSON form. */
class FlatFormatTest extends FormatContract {
  private static final String HEADER = "time,type,collection_id,instance_index";

  FlatFormatTest() {
    super(new Google2019Reader());
  }

  @Override
  protected List<Sample> samples(long seed) throws Exception {
    List<Sample> flat = new ArrayList<>();
    for (Sample sample : super.samples(seed)) {
      flat.add(flattened(sample, seed));
    }
    return flat;
  }

  private static Sample flattened(Sample json, long seed) throws IOException {
    List<String> paths = new ArrayList<>();
    Google2019Table.valueOf(json.table().toUpperCase(Locale.ROOT))
        .fields()
        .forEach(field -> paths.add(field.path()));
    Collections.shuffle(paths, new Random(seed));
    List<String> lines = new ArrayList<>();
    ObjectMapper mapper = new ObjectMapper();
    for (String line : json.lines()) {
      JsonNode tree = mapper.readTree(line);
      lines.add(
          paths.stream()
              .map(path -> tree.at("/" + path.replace('.', '/')).asText())
              .collect(Collectors.joining(",")));
    }
    return new Sample(json.table(), "export.csv", List.of(String.join(",", paths)), lines);
  }

  private List<Object> rows(String text) throws IOException {
    return rowsOf(new Sample("", "export.csv", List.of(), text.lines().toList()));
  }

  private static Object value(Object row, String column) {
    return ((List<?>) row).get(Google2019Table.INSTANCE_EVENTS.table().indexOf(column));
  }

  @Test
  void everyTableGivesTheRowsOfItsJsonHoweverItIsWritten() throws Exception {
    List<Sample> samples = super.samples(5);
    assertThat(samples.stream().map(Sample::table).distinct()).hasSize(4);
    for (Sample json : samples) {
      Sample flat = flattened(json, 5);
      String header = flat.header().get(0) + "\n";
      String body = String.join("\n", flat.lines()) + "\n";
      UnaryOperator<String> quoted = text -> text.replaceAll("[^,\n]+", "\"$0\"");
      for (String text :
          List.of(
              header + body,
              header.replace('.', '_').toUpperCase(Locale.ROOT) + body,
              quoted.apply(header + body),
              (header + body).replace(',', '\t'),
              "sep=;\nMay 2019\n\n"
                  + header.replace(',', ';')
                  + body.replace(',', ';').replace('.', ','),
              "," + header + body.replaceAll("(?m)^(?=.)", "7,"),
              header + body + ",,,\n" + header)) {
        assertThat(rows(text)).as(text).isEqualTo(rowsOf(json));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      385611578151.0 | 385611578151
      3.85611578151e+11 | 385611578151
      "385,611,578,151" | 385611578151
      385.611.578.151 | 385611578151
      "200,000" | 200000
      200.000 | 200
      9223372036854775807 | 9223372036854775807
      NULL |
      """)
  void aWholeNumberMayBeFormatted(String cell, Long expected) throws IOException {
    assertThat(value(rows(HEADER + "\n" + cell + ",3,1,0").get(0), "time_us")).isEqualTo(expected);
  }

  @Test
  void listsAndOtherColumnsAreKept() throws IOException {
    List<Object> rows =
        rows(HEADER + ",constraint,note\n1,3,1,0,\"[{\"\"a\"\":1}]\",\"x\"\"y\"\n1,3,1,0,[1 2],");
    assertThat(value(rows.get(0), "constraints")).isEqualTo("[{\"a\":1}]");
    assertThat(value(rows.get(0), "other_fields")).isEqualTo("{\"note\":\"x\\\"y\"}");
    assertThat(value(rows.get(1), "constraints")).isNull();
    assertThat(value(rows.get(1), "other_fields")).isEqualTo("{\"constraint\":\"[1 2]\"}");
  }

  @Test
  void aBadLineIsRejectedWithItsCause() throws IOException {
    assertThat(rows(HEADER + ",cpus\n1,3,1,0\n1,FAIL,1,0,1\n1,3,,0,1\n1,3,1,0,-1"))
        .map(verdict -> ((LineParser.Rejected) verdict).reason())
        .containsExactly(
            "the line has 4 fields, and the header 5",
            "type is \"FAIL\"; it must be a whole number from 0 to 10",
            "the line has no collection_id",
            "resource_request.cpus is \"-1\"; it must be a number that is not negative");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      time,type,collection_id/1,3,7/1,3,3.85E+11 | line 3: collection_id is "3.85E+11": a spreadsheet
      time;type;collection_id/1,3E+12;3;7 | has rounded it
      time,type,collection_id/9223372036854770000,3,7 | has rounded it
      time;type;collection_id/200.000;3;7 | thousands or decimals
      time,type,machine_id,switch_id/0,1,5,#NAME? | for a formula
      time,type,collection_id/1,3,7/type,time,collection_id | line 3: a header with other columns
      ,time,instance_events_type,collection_id,event,failed | Kaggle
      time,type,collection_id,machine_id | no instance_index
      end_time,collection_id,instance_index | no start_time
      time,type,collection_id,instance_index,start_time,end_time | joins events
      time,type,collection_id,instance_index,resource_request | resource_request is nested
      time,type,machine_id,cpus,capacity.cpus | both give capacity.cpus
      start_time,end_time,collection_id,instance_index,cpus | average_usage_cpus
      """)
  void aFileThatWouldGiveWrongTablesIsRefused(String lines, String cause) {
    assertThatThrownBy(() -> rows(lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
