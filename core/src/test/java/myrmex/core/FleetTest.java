package myrmex.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FleetTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"background_full", "Background full", "BackgroundFull", "background-full"})
  void theFullLoadIsReadHoweverItsHeaderIsJoined(String header) throws IOException {
    String csv =
        "count,speed,cpu,memory,price,background,"
            + header
            + "\n1,1,1,1,1,,\n1,1,1,1,1,node-1,64\n";

    assertThat(Fleet.read(new ByteArrayInputStream(csv.getBytes(UTF_8)), "f").backgrounds())
        .containsExactly(entry(1, new Fleet.Background("node-1", 64)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"racks", "tpye", "backgound", "background_ful"})
  void aMisspeltColumnIsRefused(String column) {
    assertThatThrownBy(() -> read("count,speed,cpu,memory,price," + column + "\n1,1,1,1,1,1\n"))
        .hasMessageContaining("line 1: the column \"" + column + "\" would be ignored");
  }

  private static final String HEADER = "type,count,speed,cpu,memory,price,rack\n";
  private static final List<VmType> TYPES =
      List.of(
          new VmType("small", 2, 0.5, 0.125, 0.25, 0.04, "r1"),
          new VmType("big", 1, 2, 1, 1, 1.5, null));

  private static Fleet read(byte[] bytes) throws IOException {
    return Fleet.read(new ByteArrayInputStream(bytes), "fleet.csv");
  }

  private static Fleet read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        HEADER + "small,2,0.5,0.125,0.25,0.04,r1\nbig,1,2,1,1,1.5,\n",
        "\ufeffType,COUNT,Speed,CPU,Memory,Price,Rack\r\nsmall,2,.5,0.125,0.25,4e-2,r1\r\nbig,1.0,2,1,1,1.5",
        "type;count;speed;cpu;memory;price;rack\nsmall;2;0,5;0,125;0,25;0,04;r1\nbig;1;2;1;1;1,5;\n",
        "type\tcount\tspeed\tcpu\tmemory\tprice\track\rsmall\t2\t0.5\t0.125\t0.25\t0.04\tr1\rbig\t1\t2\t1\t1\t1.5\t\r",
        "Our fleet, by price\n\n"
            + HEADER
            + ",,,,,,\n small , 2 ,0.5,\u00a00.125,0.25,0.04, \"r1\"\n\n# spare\nbig,1,2,1,1,1.5,,,\n",
        "\"rack\";\"name\";\"price\";\"memory\";\"cpu\";\"speed\";\"count\";\"note\"\n\"r1\";\"small\";0.04;0.25;0.125;0.5;2;\"a;b\"\n;big;1.5;1;1;2;1;\n"
      })
  void aFileAsUsersSaveItGivesTheCleanFleet(String text) throws IOException {
    assertThat(read(text).types()).isEqualTo(TYPES);
  }

  @Test
  void aCommaBeforeThreeDigitsMarksDecimalsOnceOtherNumbersHaveShownThat() throws IOException {
    assertThat(read("count;speed;cpu;memory;price\n1;0,5;1,125;1;1").typeOf(0).cpu())
        .isEqualTo(1.125);
  }

  @Test
  void readsASpreadsheetsUnicodeText() throws IOException {
    String text = "\ufeff" + HEADER + "größer,2,0.5,0.125,0.25,0.04,r1\n";
    assertThat(read(text.replace(',', '\t').getBytes(UTF_16LE)).nameOf(1)).isEqualTo("größer-1");
  }

  @Test
  void namesGoOnCountingWhenATypeStandsInTwoRacks() throws IOException {
    Fleet fleet = read(HEADER + "a,2,1,1,1,0,r1\n,1,1,1,1,0,r1\na,1,1,1,1,0,r2\n");
    assertThat(IntStream.range(0, fleet.size()).mapToObj(fleet::nameOf))
        .containsExactly("a-0", "a-1", "vm2-0", "a-2");
    assertThat(fleet.typeOf(3).rack()).isEqualTo("r2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a,-2,1,1,1,1|count is -2; it must be at least 1.",
        "a,1.5,1,1,1,1|count is 1.5; it must be a whole number.",
        "a,1e12,1,1,1,1|the fleet passes the limit of 100000 VMs here.",
        "a,1,0,1,1,1|speed is 0; it must be above 0.",
        "a,1,NaN,1,1,1|speed is \"NaN\", which is not a number; write one like 1250 or 0.25.",
        "a,1,1,-1,1,1|cpu is -1; it must be 0 or more.",
        "a,1,1,1,1e999,1|memory is \"1e999\", which is too large for a number; use a larger unit.",
        "a,1,1,1,1|price is empty; give a number.",
        "a,\"1,250\",1,1,1,1|count is \"1,250\", whose comma may mark thousands or decimals; write 1250 or 1.250.",
        "a,1,0,5,1,1,1,r1|8 fields under a header of 7; write decimals with a point, and quote text that holds the separator.",
        "Total,1,1,1,1,1|\"Total\" looks like a sum of the rows above; remove the row, or rename it.",
        "a,1.000,1,1,1,1|count is 1.000; it must be written without a point, which may mark thousands.",
        "a,1,1.000,\"0,5\",1,1|speed is 1.000, but other numbers have decimal commas; use one decimal mark, and no thousands separator.",
        "#a,1,1,1,1,1|the row starts with #, so it may be data or a comment; remove the # or the row."
      })
  void aBadRowIsNamedWithItsLineAndFix(String row, String problem) {
    assertThatThrownBy(() -> read(HEADER + "ok,1,1,1,1,1\n\n" + row + "\n"))
        .isInstanceOf(BadInputException.class)
        .hasMessage("fleet.csv line 4: " + problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|fleet.csv has no header row",
        "a,1,1,1,1,1|fleet.csv has no header row",
        "type,count,cpu,memory,price|fleet.csv line 1: the header lacks speed",
        "count,speed,cpu,memory,price|fleet.csv has a header but no VM types",
        "count,speed,cpu,memory,price,CPU/1,1,1,1,1,2|fleet.csv line 1: two columns are named cpu"
      })
  void aBadHeaderIsNamed(String lines, String start) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(start);
  }

  @Test
  void aQuoteThatIsNeverClosedDoesNotSwallowRows() {
    assertThatThrownBy(() -> read(HEADER + "a,1,1,1,1,1,\"r1\nb,1,1,1,1,1,r2\n"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("line 2", "quote");
  }

  @Test
  void anotherEncodingIsRefusedRatherThanGarbled() {
    assertThatThrownBy(() -> read((HEADER + "größer,1,1,1,1,1\n").getBytes(ISO_8859_1)))
        .hasMessage("fleet.csv line 2: type is not UTF-8 text; save the file as CSV UTF-8.");
  }
}
