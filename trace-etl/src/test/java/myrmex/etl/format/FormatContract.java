package myrmex.etl.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import myrmex.core.BadInputException;
import myrmex.etl.Rows;
import myrmex.etl.format.FormatReader.Layout;
import myrmex.etl.synthetic.SyntheticTrace;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every format must do. Each has a subclass, {@code FormatTest}, in its own package. */
public abstract class FormatContract {
  private static final Configuration CONF = new Configuration();
  private static final byte[] TROUBLE = "\0\t \"'(),-+./09:;=*E[]\\{}e\u00ff".getBytes(UTF_8);

  /** A well-formed file, which is not gzipped. Each of its {@code lines} is a row. */
  public record Sample(String table, String path, List<String> header, List<String> lines) {
    String text() {
      List<String> all = new ArrayList<>(header);
      all.addAll(lines);
      return String.join("\n", all) + "\n";
    }
  }

  @TempDir Path folder;

  private final FormatReader format;

  protected FormatContract(FormatReader format) {
    this.format = format;
  }

  /** A format without a generator gives some files of its own. */
  protected List<Sample> samples(long seed) throws Exception {
    SyntheticTrace trace = format.generator().orElseThrow().trace(100, seed);
    Map<Integer, List<String>> lines = new TreeMap<>();
    trace.write(
        0,
        (file, time, line) -> lines.computeIfAbsent(file, unused -> new ArrayList<>()).add(line));
    List<Sample> samples = new ArrayList<>();
    lines.forEach(
        (index, own) -> {
          SyntheticTrace.File file = trace.files().get(index);
          samples.add(new Sample(file.table(), file.path().replace(".gz", ""), file.header(), own));
        });
    return samples;
  }

  /** If not, each line of a sample is a JSON document, and a bad one fails its file. */
  protected boolean parsesLines() {
    return true;
  }

  private InputFile save(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
    return new InputFile(new org.apache.hadoop.fs.Path(file.toUri()), name, bytes.length, 0);
  }

  /** As a task gets it. */
  private Layout layoutOf(InputFile file) throws IOException {
    return SerializationUtils.roundtrip((Layout) format.recognize(file, CONF));
  }

  /** The file's rows as lists of values, and its rejections. */
  private List<Object> read(String name, byte[] bytes) throws IOException {
    InputFile file = save(name, bytes);
    Layout layout = layoutOf(file);
    LineParser parser = layout.parser();
    List<Object> found = new ArrayList<>();
    try (Lines lines = layout.lines(CONF, file, format.longestLine())) {
      while (lines.next()) {
        LineParser.Verdict verdict = lines.parseWith(parser);
        if (verdict instanceof LineParser.Parsed parsed) {
          found.add(Rows.values(parser.table(), parsed.row()));
        } else if (verdict instanceof LineParser.ParsedRows several) {
          several.rows().forEach(row -> found.add(Rows.values(parser.table(), row)));
        } else if (verdict instanceof LineParser.Rejected) {
          found.add(verdict);
        }
      }
    }
    return found;
  }

  /** The rows of a sample, for a format's own checks of their values. */
  protected final List<Object> rowsOf(Sample sample) throws IOException {
    return read(sample.path(), sample.text().getBytes(UTF_8));
  }

  @Test
  void recognisesItsOwnFilesAndReadsEachLineAsARow() throws Exception {
    assertThat(samples(1)).isNotEmpty().isEqualTo(samples(1));
    for (Sample sample : samples(1)) {
      assertThat(layoutOf(save(sample.path(), sample.text().getBytes(UTF_8))).table())
          .isEqualTo(sample.table());
      assertThat(rowsOf(sample)).hasSameSizeAs(sample.lines()).hasOnlyElementsOfType(List.class);
    }
  }

  @Test
  void theRowsDoNotDependOnHowAFileWasSaved() throws Exception {
    for (Sample sample : samples(2)) {
      String text = sample.text();
      List<Object> rows = rowsOf(sample);
      Map<String, byte[]> saved =
          Map.of(
              "CRLF", text.replace("\n", "\r\n").getBytes(UTF_8),
              "UTF-8 with a mark", ("\ufeff" + text).getBytes(UTF_8),
              "joined with cat", text.replace("\n", "\n\ufeff").getBytes(UTF_8),
              "UTF-16, big-endian", text.getBytes(UTF_16),
              "UTF-16, as Excel saves it", ("\ufeff" + text).getBytes(UTF_16LE),
              "blank lines at the end", (text + "\n \n").getBytes(UTF_8));
      for (Map.Entry<String, byte[]> way : saved.entrySet()) {
        assertThat(read(sample.path(), way.getValue())).as(way.getKey()).isEqualTo(rows);
      }
      ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(gzipped)) {
        out.write(text.getBytes(UTF_8));
      }
      assertThat(read(sample.path() + ".gz", gzipped.toByteArray())).isEqualTo(rows);
    }
  }

  @Test
  void anUnrelatedFileIsSkippedWithAReason() throws IOException {
    byte[] binary = new byte[2000];
    new Random(1).nextBytes(binary);
    for (byte[] bytes : List.of(new byte[0], "Logs of May, 2024.\n".getBytes(UTF_8), binary)) {
      assertThat(format.recognize(save("README", bytes), CONF))
          .isInstanceOfSatisfying(
              FormatReader.Unrelated.class, file -> assertThat(file.reason()).isNotBlank());
    }
  }

  @Test
  void utf16WithoutAMarkIsNeverMisread() throws Exception {
    Sample sample = samples(3).get(0);
    byte[] bytes = sample.text().getBytes(UTF_16LE);
    try {
      if (format.recognize(save(sample.path(), bytes), CONF)
          instanceof FormatReader.Unrelated file) {
        assertThat(file.reason()).contains("UTF-8");
      } else {
        assertThat(read(sample.path(), bytes))
            .containsOnly(new LineParser.Rejected(LineParser.Rejected.NOT_UTF_8));
      }
    } catch (BadInputException e) {
      assertThat(e).hasMessageContainingAll(sample.path(), "UTF-8");
    }
  }

  @Test
  void aLineOverTheLimitIsRejectedAndTheNextIsRead() throws Exception {
    assumeTrue(parsesLines());
    Sample sample = samples(4).get(0);
    String overlong = "9".repeat(format.longestLine() + 1);
    byte[] bytes = (sample.text() + overlong + "\n" + sample.lines().get(0) + "\n").getBytes(UTF_8);

    assertThat(read(sample.path(), bytes))
        .hasSize(sample.lines().size() + 2)
        .filteredOn(LineParser.Rejected.class::isInstance)
        .containsExactly(LineParser.Rejected.longerThan(format.longestLine()));
  }

  @Test
  void aMutatedLineGivesAVerdictAndLeavesTheNextLineAlone() throws Exception {
    assumeTrue(parsesLines());
    for (long seed = 0; seed < 3; seed++) {
      Random random = new Random(seed);
      for (Sample sample : samples(seed)) {
        Layout layout = layoutOf(save(sample.path(), sample.text().getBytes(UTF_8)));
        for (String line : sample.lines()) {
          // A row may hold its line number, so the two parsers get equally many lines.
          LineParser disturbed = afterHeader(layout, sample);
          LineParser calm = afterHeader(layout, sample);
          for (int round = 0; round < 10; round++) {
            Rows.parse(calm, "");
            if (Rows.parse(disturbed, mutated(line, random)) instanceof Row row) {
              List<Column> columns = disturbed.table().columns();
              assertThat(IntStream.range(0, columns.size()))
                  .noneMatch(i -> columns.get(i).required() && row.isNull(i));
            }
          }
          assertThat(Rows.values(disturbed.table(), (Row) Rows.parse(disturbed, line)))
              .isEqualTo(Rows.values(calm.table(), (Row) Rows.parse(calm, line)));
        }
      }
    }
  }

  private static LineParser afterHeader(Layout layout, Sample sample) {
    LineParser parser = layout.parser();
    sample.header().forEach(line -> Rows.parse(parser, line));
    return parser;
  }

  private static byte[] mutated(String line, Random random) {
    byte[] bytes = line.getBytes(UTF_8);
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      bytes[random.nextInt(bytes.length)] = TROUBLE[random.nextInt(TROUBLE.length)];
    }
    return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }
}
