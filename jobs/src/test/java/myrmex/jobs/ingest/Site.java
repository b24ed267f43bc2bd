package myrmex.jobs.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.Engine;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/** A folder of logs in one format, and the folder that they are ingested into. */
record Site(Path folder, String format) {
  Path in() {
    return folder.resolve("in");
  }

  Path out() {
    return folder.resolve("out");
  }

  /** Writes a log, gzipped if its name says so. */
  Path write(String name, String text) throws IOException {
    Path file = in().resolve(name);
    Files.createDirectories(file.getParent());
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream bytes = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      bytes.write(text.getBytes(UTF_8));
    }
    return file;
  }

  Outcome ingest(Object input, Object... options) {
    return command("ingest", input, options);
  }

  Outcome command(String name, Object input, Object... options) {
    Stream<Object> fixed = Stream.of(name, "--format", format, "--input", input, "--out", out());
    return Outcome.myrmex(Stream.concat(fixed, Stream.of(options)).toArray());
  }

  /** The summary's value at a JSON pointer, with single quotes. */
  String summary(String pointer) throws IOException {
    return Outcome.summary(out()).requiredAt(pointer).toString().replace('"', '\'');
  }

  /** What DuckDB answers. */
  List<String> rows(String query) throws IOException, SQLException {
    try (DuckTables tables = new DuckTables(out())) {
      return tables.rows(query);
    }
  }

  String rawTable() {
    return Map.of("pbs", "pbs_records", "swf", "swf_jobs", "slurm", "sacct_records")
        .getOrDefault(format, "samples");
  }

  /** The counts, a hash of each table as DuckDB sees it, the curves, and the rejected lines. */
  List<Object> contents() throws IOException, SQLException {
    List<Object> contents = new ArrayList<>();
    for (String key : List.of("/tables", "/counts", "/lines", "/rejected", "/files")) {
      contents.add(summary(key));
    }
    try (DuckTables tables = new DuckTables(out())) {
      for (Map.Entry<String, JsonNode> table : Outcome.summary(out()).get("tables").properties()) {
        contents.add(
            table.getKey()
                + tables.rows("select count(*), sum(hash(t)) from " + table.getKey() + " t"));
      }
    }
    Configuration conf = new Configuration();
    Engine.usePlainLocalFiles(conf);
    Dataset dataset = new Dataset(conf, new org.apache.hadoop.fs.Path(out().toUri()));
    for (CurveTable table : CurveTable.in(dataset, CurveTable.SERIES).stream().toList()) {
      table.scan(
          curve -> contents.add(curve.name() + curve.labels() + Arrays.hashCode(curve.times())));
    }
    for (CurveTable table : CurveTable.loadIn(dataset).stream().toList()) {
      table.scan(curve -> contents.add(curve.name() + Arrays.hashCode(curve.times())));
    }
    SortedSet<String> rejected = new TreeSet<>();
    for (File file : FileUtils.listFiles(out().resolve("rejected").toFile(), null, false)) {
      rejected.addAll(Files.readAllLines(file.toPath()));
    }
    contents.addAll(rejected);
    return contents;
  }

  void assertRefused(Outcome outcome, String... parts) {
    outcome.assertRefused(parts);
    assertThat(out()).doesNotExist();
  }
}
