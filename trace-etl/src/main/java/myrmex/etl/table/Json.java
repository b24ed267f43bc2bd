package myrmex.etl.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Records as small JSON files with keys in snake case. */
public final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .serializationInclusion(JsonInclude.Include.NON_NULL)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private Json() {}

  /** A record on one line, as for a footer. */
  public static String text(Record value) {
    return MAPPER.valueToTree(value).toString();
  }

  public static <R extends Record> R parse(String text, Class<R> type) throws IOException {
    return MAPPER.readValue(text, type);
  }

  /**
   * Empty if there is no such file.
   *
   * @throws BadInputException if it is damaged
   */
  public static <R extends Record> Optional<R> read(Configuration conf, Path file, Class<R> type)
      throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    if (!fs.exists(file)) {
      return Optional.empty();
    }
    try (InputStream in = fs.open(file)) {
      return Optional.ofNullable(MAPPER.readValue(in, type));
    } catch (JacksonException e) {
      throw TableFile.damaged(file, e);
    }
  }

  public static void write(Configuration conf, Path file, Record contents) throws IOException {
    try (OutputStream out = file.getFileSystem(conf).create(file)) {
      MAPPER.writeValue(out, contents);
    }
  }
}
