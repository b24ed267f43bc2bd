package myrmex.etl.ingest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import myrmex.core.BadInputException;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.synthetic.SyntheticTrace;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FormatDetectionTest {
  private static final Configuration CONF = new Configuration();
  private static final String SWF = "1 0 5 60 4 -1 -1 4 -1 -1 1 1 1 1 1 1 -1 -1\n";
  private static final String PBS = "01/02/2024 10:00:00;Q;1.srv;queue=q\n";
  private static final String MACHINE = "1700000000,5,0,7,0.5,0.5\n";
  private static final String UNCLEAR_DATES = "time,node,cpu\n01/02/2024 10:00,a,1\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return write(name, text, UTF_8);
  }

  private Path write(String name, String text, Charset charset) throws IOException {
    Path file = folder.resolve(name);
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream bytes = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      bytes.write(text.getBytes(charset));
    }
    return file;
  }

  private static TraceFormat detect(Path input) throws IOException {
    return FormatDetection.of(
        CONF, ReadOptions.NONE, new org.apache.hadoop.fs.Path(input.toUri()), p -> p.getName());
  }

  private static void assertRefused(Path input, String... parts) {
    assertThatThrownBy(() -> detect(input))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(parts);
  }

  static Stream<TraceFormat> generated() {
    return Arrays.stream(TraceFormat.values())
        .filter(format -> format.reader().generator().isPresent());
  }

  @ParameterizedTest
  @MethodSource("generated")
  void eachFileIsToldByItsContentHoweverItWasSaved(TraceFormat format) throws Exception {
    SyntheticTrace trace = format.reader().generator().orElseThrow().trace(100, 1);
    Map<Integer, StringBuilder> texts = new TreeMap<>();
    trace.write(
        0,
        (file, time, line) ->
            texts.computeIfAbsent(file, unused -> new StringBuilder()).append(line).append('\n'));
    assertThat(texts).isNotEmpty();
    for (Map.Entry<Integer, StringBuilder> file : texts.entrySet()) {
      String text =
          String.join(
              "\n",
              Stream.concat(
                      trace.files().get(file.getKey()).header().stream(),
                      Stream.of(file.getValue().toString()))
                  .toList());
      assertThat(detect(write("export", text))).isEqualTo(format);
      assertThat(detect(write("export.gz", "\ufeff" + text.replace("\n", "\r\n"))))
          .isEqualTo(format);
      assertThat(detect(write("export.txt", text, UTF_16))).isEqualTo(format);
    }
  }

  @Test
  void straysDoNotCount() throws IOException {
    write("a.log", SWF.repeat(3));
    write("README.md", "A line of the old server looked like this:\n" + PBS);
    write("SHA256SUMS", "9f86d081884c7d65  a.log\n");
    write("20240101", "");
    write("logs.zip", "PK");
    write("todo.csv", UNCLEAR_DATES);
    assertThat(detect(folder)).isEqualTo(TraceFormat.SWF);
  }

  @Test
  void theContentOutranksTheName() throws IOException {
    assertThat(detect(write("20240101", SWF))).isEqualTo(TraceFormat.SWF);
    assertThat(detect(write("jobs.swf", PBS))).isEqualTo(TraceFormat.PBS);
  }

  @Test
  void oneFileOfAnotherFormatAmongManyIsNamed() throws IOException {
    for (int day = 10; day < 30; day++) {
      write("202401" + day, day == 21 ? SWF : PBS);
    }
    assertRefused(
        folder, "pbs (20240110, 20240111, 20240112 and 16 more)", "swf (20240121)", "pbs or swf");
  }

  @Test
  void aReadableStrayIsNotTakenInPlaceOfRefusedLogs() throws IOException {
    write("load.csv", UNCLEAR_DATES + "01/02/2024 10:05,a,1\n".repeat(9));
    write("example", SWF);
    assertRefused(folder, "series (load.csv)", "swf (example)");
  }

  @Test
  void contentThatTwoFormatsReadIsRefusedUnlessItsNeighboursSettleIt() throws IOException {
    Path both = write("a.csv", "time,node,up,cores,cpu,load\n" + MACHINE);
    assertRefused(both, "a.csv could be read as google-2011 or series", "--format");
    write("b.csv", "time,node,cpu\n1700000000,n1,5\n");
    assertThat(detect(folder)).isEqualTo(TraceFormat.SERIES);
  }

  @Test
  void googlesOwnHeaderLeavesNoDoubt() throws IOException {
    String header = "time,machine ID,event type,platform ID,CPUs,memory\n";
    assertThat(detect(write("a.csv", header + MACHINE))).isEqualTo(TraceFormat.GOOGLE_2011);
  }

  @Test
  void anExportOf2019IsNeitherTelemetryNor2011() throws IOException {
    String header = "time,machine_id,type,platform_id,capacity.cpus,capacity.memory\n";
    assertThat(detect(write("machine_events.csv", header + MACHINE)))
        .isEqualTo(TraceFormat.GOOGLE_2019);
    write("load.csv", "time,node,cpu\n1700000000,n1,5\n");
    assertRefused(folder, "google-2019 (machine_events.csv)", "series (load.csv)");
    assertRefused(
        write("a.csv", header.replace("capacity.", "") + MACHINE), "google-2011 or google-2019");
    assertRefused(write("b.csv", ",time,instance_events_type,failed\n0,600,3,1\n"), "Kaggle");
  }

  @Test
  void aFormatsOwnRefusalReachesTheUser() throws IOException {
    write("checksums", "none\n");
    write("load.csv", UNCLEAR_DATES);
    assertRefused(folder, "load.csv line 2", "--time-format");
    assertRefused(Files.writeString(folder.resolve("cut.gz"), "x"), "cut.gz is cut off");
    assertRefused(write("old.bz2", "x"), "old.bz2 is compressed, but not with gzip");
  }

  @Test
  void contentThatNoneReadsIsRefusedWithItsCause() throws IOException {
    assertRefused(folder, "Found no files");
    assertRefused(write("a", "Hello\n"), "holds no log", "Found a.", "google-2011, google-2019");
    assertRefused(write("b", "\n"), "b: it is empty");
    assertRefused(write("c", SWF, UTF_16LE), "save the file as UTF-8");
    assertRefused(write("d.zip", "PK"), "unpack it");
    assertRefused(write("e", MACHINE.replace(',', ';')), "as google-2011", "semicolons");
    assertRefused(write("f.csv", "zeit,node,cpu\n1700000000,a,1\n"), "as series", "--column");
  }
}
