package myrmex.etl.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.core.TypedTime;
import myrmex.etl.Rows;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.google2011.Google2011Table;
import myrmex.etl.format.google2019.Google2019Parser;
import myrmex.etl.format.google2019.Google2019Table;
import myrmex.etl.format.series.SeriesLayout;
import myrmex.etl.format.series.SeriesOptions;
import myrmex.etl.format.series.SeriesParser;
import myrmex.etl.format.swf.SwfParser;
import myrmex.etl.synthetic.SyntheticTrace;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.text.LineParser;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each format's generator against its parser. */
class GeneratedLinesTest {
  private static final List<String> TELEMETRY =
      List.of("time", "series", "rack", "cpu_pct", "power_w", "cpu_temp_c", "inlet_temp_c");
  private static final byte[] TROUBLE = "\0\t \"'(),-+./09:;=*E[]\\{}e\u00ff".getBytes(UTF_8);

  private record Line(String table, String text) {}

  private static List<Line> linesOf(TraceFormat format, int rows, long seed) throws Exception {
    SyntheticTrace trace = SyntheticTrace.of(format, rows, seed);
    List<SyntheticTrace.File> files = trace.files();
    List<Line> lines = new ArrayList<>();
    trace.write(0, (file, time, text) -> lines.add(new Line(files.get(file).table(), text)));
    return lines;
  }

  private static LineParser parser(TraceFormat format, String table) {
    return switch (format) {
      case GOOGLE_2011 -> Rows.parserOf(Google2011Table.named(table));
      case SERIES ->
          new SeriesParser(
              new SeriesLayout(
                  ',',
                  0,
                  TELEMETRY,
                  TELEMETRY,
                  TypedTime.Style.AUTO,
                  ZoneOffset.UTC,
                  SeriesOptions.Comma.AUTO,
                  ""));
      default -> format.reader().parser(new FormatReader.Layout(table, 0, List.of()));
    };
  }

  @Property(tries = 25, seed = "3")
  void aMutatedLineGivesAVerdictAndLeavesTheNextLineAlone(
      @ForAll TraceFormat format, @ForAll long seed) throws Exception {
    Random random = new Random(seed);
    for (Line line : linesOf(format, 100, seed)) {
      LineParser parser = parser(format, line.table());
      List<Object> clean = Rows.values(parser.table(), (Row) Rows.parse(parser, line.text()));
      for (int round = 0; round < 10; round++) {
        byte[] bytes = line.text().getBytes(UTF_8);
        for (int edits = random.nextInt(4); edits > 0; edits--) {
          bytes[random.nextInt(bytes.length)] = TROUBLE[random.nextInt(TROUBLE.length)];
        }
        if (parser.parse(
                bytes, random.nextInt(4) == 0 ? random.nextInt(bytes.length) : bytes.length)
            instanceof Row row) {
          List<Column> columns = parser.table().columns();
          assertThat(IntStream.range(0, columns.size()))
              .noneMatch(i -> columns.get(i).required() && row.isNull(i));
        }
      }
      if (format == TraceFormat.SERIES) {
        clean = new ArrayList<>(clean);
        clean.set(parser.table().indexOf(SeriesLayout.LINE), 12L);
      }
      assertThat(Rows.values(parser.table(), (Row) Rows.parse(parser, line.text())))
          .isEqualTo(clean);
    }
  }

  @Property(tries = 3, seed = "4")
  void jsonIsReadBackAsATreeParserReadsIt(@ForAll long seed) throws Exception {
    ObjectMapper json = new ObjectMapper();
    for (Line line : linesOf(TraceFormat.GOOGLE_2019, 300, seed)) {
      Google2019Table kind = Google2019Table.valueOf(line.table().toUpperCase(Locale.ROOT));
      JsonNode tree = json.readTree(line.text());
      List<Object> expected = new ArrayList<>();
      for (Google2019Table.Field field : kind.fields()) {
        JsonNode node = tree.at("/" + field.path().replace('.', '/'));
        expected.add(node.isMissingNode() ? null : Rows.read(field.column().kind(), node.asText()));
      }
      expected.add(null);
      assertThat(
              Rows.values(kind.table(), (Row) Rows.parse(new Google2019Parser(kind), line.text())))
          .isEqualTo(expected);
    }
  }

  @Property(tries = 3, seed = "5")
  void swfIsReadBackFieldByField(@ForAll long seed) throws Exception {
    for (Line line : linesOf(TraceFormat.SWF, 300, seed)) {
      String csv = line.text().replace("-1", "").replace(' ', ',') + ",,";
      assertThat(Rows.values(SwfParser.TABLE, (Row) Rows.parse(new SwfParser(), line.text())))
          .isEqualTo(Rows.expected(SwfParser.TABLE, csv));
    }
  }
}
