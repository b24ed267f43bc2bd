package myrmex.jobs.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import myrmex.jobs.Outcome;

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

  void assertRefused(Outcome outcome, String... parts) {
    outcome.assertRefused(parts);
    assertThat(out()).doesNotExist();
  }
}
