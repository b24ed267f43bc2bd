package myrmex.etl.format.google2011;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.etl.Rows;
import myrmex.etl.table.Row;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.LineParser.Rejected;
import myrmex.etl.text.LineParser.Skipped;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Google2011ParserTest {
  private static final String EVENT = "700000001,,9000000001,7,42,1,ann=,2,9,0.125,2.5e-06,,1";
  private static final List<Object> VALUES =
      Arrays.asList(
          700000001L, null, 9000000001L, 7, 42L, 1, "ann=", 2, 9, 0.125, 2.5e-6, null, true);

  private final LineParser parser = Rows.parserOf(Google2011Table.TASK_EVENTS);

  private List<Object> values(String line) {
    Object verdict = Rows.parse(parser, line);
    assertThat(verdict).isInstanceOf(Row.class);
    return Rows.values(parser.table(), (Row) verdict);
  }

  private String reason(String line) {
    return ((Rejected) Rows.parse(parser, line)).reason();
  }

  private static String eventWith(int field, String text) {
    String[] fields = EVENT.split(",", -1);
    fields[field - 1] = text;
    return String.join(",", fields);
  }

  @Test
  void emptyFieldsAreNullAlsoAtTheEndAndAfterAFullRow() {
    assertThat(values(EVENT)).isEqualTo(VALUES);
    assertThat(values("9223372036854775807,0,5,0,,0,,,,,,,"))
        .containsExactly(
            Long.MAX_VALUE, 0, 5L, 0, null, 0, null, null, null, null, null, null, null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " 700000001 , ,9000000001,\t7,42,1, ann= ,2,9,0.125,2.5e-06,,1 ",
        "\"700000001\",\"\",\"9000000001\",7,42,1, \"ann=\" ,2,9,\" 0.125\",2.5E-06,\"\",\"1\"",
        "700000001,,9000000001,007,42.0,1,ann=,2,9.00,.125,0.0000025,,TRUE"
      })
  void otherSpellingsGiveTheSameRow(String line) {
    assertThat(values(line)).isEqualTo(VALUES);
  }

  @Test
  void textMayHoldAccentsAndQuotedCommas() {
    assertThat(values(eventWith(7, "\"Zoë, ops\"")).get(6)).isEqualTo("Zoë, ops");
  }

  @Test
  void textThatIsNotUtf8IsRejected() {
    byte[] line = eventWith(7, "Zoë").getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
    assertThat(((Rejected) Rows.parse(parser, line)).reason()).contains("user", "UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1  | ''                   | field 1 (time) is empty
          1  | -5                   | field 1 (time) is "-5"; it must be a whole number from 0
          1  | 9223372036854775808  | a whole number from 0 to 9223372036854775807
          1  | 18446744073709551617 | a whole number from 0 to 9223372036854775807
          3  | 9.00E+09             | which a spreadsheet rounds away
          4  | 2147483648           | a whole number from 0 to 2147483647
          4  | 1.5                  | field 4 (task index) is "1.5"
          6  | 9                    | field 6 (event type) is "9"; it must be a whole number from 0 to 8
          10 | NaN                  | field 10 (CPU request) is "NaN"
          10 | 1e999                | it must be a number
          10 | 0.5f                 | it must be a number
          10 | 1e                   | it must be a number
          10 | -0.5                 | not negative
          10 | "0,5"                | with a point for decimals
          13 | 2                    | it must be 0 or 1
          13 | 1,1                  | 14 fields instead of the 13 of task_events
          """)
  void aRejectionNamesTheFieldAndTheRule(int field, String text, String reason) {
    assertThat(reason(eventWith(field, text))).contains(reason);
  }

  @Test
  void aRejectionNamesHowTheFileWasSaved() {
    assertThat(reason(EVENT.replace(',', ';').replace('.', ','))).contains("semicolons");
    assertThat(reason(EVENT.replace(',', '\t'))).contains("tabs");
    assertThat(reason(EVENT.replace("", "\0"))).contains("save the file as UTF-8");
  }

  @Test
  void linesWithoutDataAreSkippedButWordsAmongRowsAreNot() {
    String words = "a,b,c,d,e,f,g,h,i,j,k,l,m";
    assertThat(Rows.parse(parser, " ")).isEqualTo(Skipped.BLANK);
    assertThat(Rows.parse(parser, ",,,,,,,,,,,,")).isEqualTo(Skipped.BLANK);
    assertThat(Rows.parse(parser, "# cell a, May")).isEqualTo(Skipped.COMMENT);
    assertThat(Rows.parse(parser, words)).isEqualTo(Skipped.HEADER);
    assertThat(reason(eventWith(1, "soon"))).contains("field 1");
    assertThat(values(EVENT)).isEqualTo(VALUES);
    assertThat(reason(words)).contains("field 1");
    assertThat(Rows.parse(parser, "Time" + words.substring(1))).isEqualTo(Skipped.HEADER);
  }

  @Property(tries = 3000, seed = "11")
  void aMutatedLineGivesARowOrARejection(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int edits) {
    Random random = new Random(seed);
    byte[] alphabet = "0123456789,,,\"\" \t.eE-+;x\0é".getBytes(UTF_8);
    List<Byte> bytes = new ArrayList<>();
    for (byte b : EVENT.getBytes(UTF_8)) {
      bytes.add(b);
    }
    for (int i = 0; i < edits; i++) {
      int at = random.nextInt(bytes.size());
      byte letter = alphabet[random.nextInt(alphabet.length)];
      switch (random.nextInt(3)) {
        case 0 -> bytes.remove(at);
        case 1 -> bytes.add(at, letter);
        default -> bytes.set(at, letter);
      }
    }
    byte[] line = new byte[bytes.size()];
    IntStream.range(0, line.length).forEach(i -> line[i] = bytes.get(i));

    Object verdict = Rows.parse(parser, line);

    assertThat(verdict).isInstanceOfAny(Row.class, Rejected.class);
    if (verdict instanceof Rejected bad) {
      assertThat(bad.reason()).hasLineCount(1);
    } else {
      String[] fields = new String(line, UTF_8).split(",", -1);
      String job = fields[2].replace('"', ' ').strip();
      assertThat(((Row) verdict).getLong(2)).isEqualTo(new BigDecimal(job).longValueExact());
    }
  }
}
