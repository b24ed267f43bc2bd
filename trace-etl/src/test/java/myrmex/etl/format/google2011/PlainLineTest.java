package myrmex.etl.format.google2011;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import myrmex.etl.Rows;
import myrmex.etl.table.Row;
import myrmex.etl.text.LineParser;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlainLineTest {
  private static final String USAGE =
      "600000000,900000000,3418309,0,4155527081,0.001562,0.06787,0.07568,0.001156,0.001503,0.06787,2.861e-06,0.0001869,0.03967,0.0003567,2.445,0.007243,0,1,";

  private static final String EVENT =
      "600000000,,3418309,1,4155527081,4,70s3v5qR/1PCdI6f+z8=,3,9,0.125,0.07446,4.2e-4,0";

  private final PlainLine plain = new PlainLine(Google2011Table.TASK_USAGE.fields());
  private final LineParser parser = Rows.parserOf(Google2011Table.TASK_USAGE);
  private final Row row = new Row(parser.table());

  private boolean read(String line) {
    return plain.read(line.getBytes(UTF_8), line.length(), row);
  }

  @Test
  void readsALineAsGoogleWritesIt() {
    assertThat(read(USAGE)).isTrue();
    assertThat(Rows.values(parser.table(), row))
        .startsWith(600000000L, 900000000L, 3418309L, 0, 4155527081L, 0.001562)
        .contains(2.861e-06)
        .endsWith(2.445, 0.007243, 0.0, true, null);
  }

  /** A leading space sends a line to the general parser. */
  @Property(tries = 10_000, seed = "5")
  void aMutatedLineGetsTheGeneralParsersVerdict(@ForAll long seed, @ForAll boolean usage) {
    LineParser parser =
        Rows.parserOf(usage ? Google2011Table.TASK_USAGE : Google2011Table.TASK_EVENTS);
    Random random = new Random(seed);
    List<String> insertions =
        List.of(
            "",
            "",
            "0",
            "7",
            "9",
            ",",
            ".",
            "e",
            " ",
            "\"",
            "#",
            "é",
            "-",
            "e-21",
            "e-9",
            "99999999999",
            "900719925474");
    StringBuilder line = new StringBuilder(usage ? USAGE : EVENT);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(line.length());
      line.replace(at, at + random.nextInt(3), insertions.get(random.nextInt(insertions.size())));
    }

    assertThat(verdictOn(parser, line.toString())).isEqualTo(verdictOn(parser, " " + line));
  }

  private static Object verdictOn(LineParser parser, String line) {
    Object verdict = Rows.parse(parser, line);
    return verdict instanceof Row parsed ? Rows.values(parser.table(), parsed) : verdict;
  }
}
