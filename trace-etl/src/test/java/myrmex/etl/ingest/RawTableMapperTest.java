package myrmex.etl.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import myrmex.core.BadInputException;
import myrmex.etl.Rows;
import myrmex.etl.TaskDriver;
import myrmex.etl.format.google2011.Google2011Table;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.synthetic.SyntheticTrace;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RawTableMapperTest {
  private static final Table MACHINES = Google2011Table.MACHINE_EVENTS.table();

  private final Configuration conf = new Configuration();
  private java.nio.file.Path folder;
  private Path out;

  @BeforeEach
  @BeforeTry
  void createFolder() throws IOException {
    folder = Files.createTempDirectory("mapper");
    out = new Path(folder.resolve("out").toUri());
  }

  @AfterEach
  @AfterTry
  void deleteFolder() {
    FileUtil.fullyDelete(folder.toFile());
  }

  private Source source(Table table, String name, byte[] content) throws IOException {
    String tableName = table.name();
    Path path = new Path(Files.write(folder.resolve(name), content).toUri());
    return new Source(
        new InputFile(path, name, content.length, 0),
        () -> Rows.parserOf(Google2011Table.named(tableName)),
        0);
  }

  private void map(Source source, int attempt, boolean commit) throws Exception {
    Job job = Job.getInstance(conf);
    RawTableMapper.configure(job, TraceFormat.GOOGLE_2011, List.of(source), out);
    SourceInput input = new SourceInput();
    TaskAttemptContext task = TaskDriver.attempt(job.getConfiguration(), attempt);
    FileOutputCommitter committer =
        TaskDriver.map(
            new RawTableMapper(), input, input.getSplits(job).get(0), task, (key, value) -> {});
    if (commit) {
      committer.commitTask(task);
      committer.commitJob(task);
    }
  }

  private LineCounts counts(Source source) throws IOException {
    return LineCounts.checked(source.file().name(), TableFile.read(conf, source.rowsFile(out)));
  }

  @Test
  void everyLineIsARowARejectionOrSkipped() throws Exception {
    String text =
        "time,machine,event,platform,cpus,memory\r\n1,5,0,p,0.5,\r\n\r\n2,5,7,p,1,1\r\n"
            + "9".repeat(100_000)
            + "\r\n3,6,1,,,";
    Source source = source(MACHINES, "m.csv", text.getBytes(UTF_8));

    map(source, 0, true);

    assertThat(counts(source)).isEqualTo(new LineCounts(6, 2, 2, 2));
    assertThat(Rows.readAll(conf, source.rowsFile(out), MACHINES))
        .containsExactly(
            Arrays.asList(1L, 5L, 0, "p", 0.5, null), Arrays.asList(3L, 6L, 1, null, null, null));
    assertThat(Files.readAllLines(folder.resolve("out/rejected/machine_events-part-00000.csv")))
        .containsExactly(
            "file,line,reason,text",
            "m.csv,4,\"field 3 (event type) is \"\"7\"\"; it must be a whole number from 0 to 2\","
                + "\"2,5,7,p,1,1\"",
            "m.csv,5,the line is longer than 4096 bytes," + "9".repeat(4097));
  }

  @Test
  void theCheckFailsWhenARowIsLost() throws Exception {
    Source source = source(MACHINES, "m.csv", new byte[0]);
    try (TableWriter rows = new TableWriter(conf, source.rowsFile(out), MACHINES)) {
      rows.write((Row) Rows.parse(Rows.parserOf(Google2011Table.MACHINE_EVENTS), "1,5,0,,,"));
      rows.addToFooter(LineCounts.footer(4, 1, 1));
    }

    assertThatThrownBy(() -> counts(source))
        .hasMessage(
            "the counts for m.csv do not add up: 4 lines in, but 1 rows, 1 rejected and 1 skipped.");
  }

  @Test
  void onlyTheCommittedAttemptLeavesAnything() throws Exception {
    Source source = source(MACHINES, "m.csv", "1,5,0,,,\nbad\n".getBytes(UTF_8));

    map(source, 0, false);
    assertThat(folder.resolve("out").toFile().list()).containsExactly("_temporary");
    map(source, 1, true);

    assertThat(counts(source)).isEqualTo(new LineCounts(2, 1, 1, 0));
    assertThat(new Dataset(conf, out).rowCounts()).isEqualTo(Map.of("machine_events", 1L));
  }

  @Test
  void aGzipFileCutAnywhereButBetweenMembersIsRefused() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int member = 0; member < 2; member++) {
      try (OutputStream gzip = new GZIPOutputStream(bytes)) {
        gzip.write("1,5,0,,,\n".getBytes(UTF_8));
      }
    }
    assertThat(countLines(bytes.toByteArray())).isEqualTo(2);
    for (int length = 0; length < bytes.size(); length++) {
      byte[] cut = Arrays.copyOf(bytes.toByteArray(), length);
      if (length != bytes.size() / 2) {
        assertThatThrownBy(() -> countLines(cut))
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("m.csv.gz is cut off");
      }
    }
  }

  private long countLines(byte[] gzip) throws IOException {
    try (Lines lines = new Lines(conf, source(MACHINES, "m.csv.gz", gzip).file(), 100)) {
      while (lines.next()) {
        assertThat(lines.line()).hasToString("1,5,0,,,");
      }
      return lines.number();
    }
  }

  @Property(tries = 4, seed = "5")
  void whatIsGeneratedIsReadBackExactly(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int rows) throws Exception {
    SyntheticTrace trace =
        TraceFormat.GOOGLE_2011.reader().generator().orElseThrow().trace(rows, seed);
    Map<String, List<String>> lines = new TreeMap<>();
    List<SyntheticTrace.File> files = trace.files();
    trace.write(
        0,
        (file, time, line) ->
            lines.computeIfAbsent(files.get(file).table(), t -> new ArrayList<>()).add(line));
    assertThat(lines.get("task_usage")).hasSize(rows);

    for (Google2011Table kind : Google2011Table.values()) {
      Table table = kind.table();
      List<String> text = lines.get(table.name());
      Source source = source(table, "in.csv", String.join("\n", text).getBytes(UTF_8));
      map(source, 0, true);
      assertThat(Rows.readAll(conf, source.rowsFile(out), table))
          .isEqualTo(text.stream().map(line -> Rows.expected(table, line)).toList());
    }
  }
}
