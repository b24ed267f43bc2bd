package myrmex.benchmarks.harness;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** A gzipped file with one JSON object to a line, whose keys are a record's in snake case. */
public final class JsonLines {
  private JsonLines() {}

  public static <T> List<T> read(Path file, Class<T> type) throws IOException {
    ObjectMapper mapper =
        new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file));
        MappingIterator<T> lines = mapper.readerFor(type).readValues(in)) {
      return lines.readAll();
    }
  }
}
