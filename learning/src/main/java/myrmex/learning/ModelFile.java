package myrmex.learning;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;

/**
 * A model as a JSON file, with its format version and a checksum of its values.
 *
 * @param types the record that each format version holds
 * @param command what messages tell the user to run again
 */
public record ModelFile<M>(
    IntFunction<Class<? extends M>> types, FormatVersion version, String command) {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .build();

  /** For a model that is the same record in every format version. */
  public ModelFile(Class<M> type, FormatVersion version, String command) {
    this(unused -> type, version, command);
  }

  /** The checksum that a file of this record has. It tells one model from another. */
  public static long fingerprint(Record model) throws IOException {
    return checksum(valuesOf(model));
  }

  /** By way of the text, so that the checksum is of the numbers that a reader will see. */
  private static JsonNode valuesOf(Object model) throws IOException {
    return JSON.readTree(JSON.writeValueAsBytes(model));
  }

  /** In the latest format version that holds its kind of record. */
  public void write(M model, OutputStream out) throws IOException {
    int latest =
        IntStream.rangeClosed(1, version.current())
            .filter(each -> types.apply(each).isInstance(model))
            .max()
            .orElseThrow();
    JsonNode values = valuesOf(model);
    ObjectNode file =
        JSON.createObjectNode().put("format_version", latest).put("checksum", checksum(values));
    JSON.writeValue(out, file.set("model", values));
  }

  /**
   * Reads a model.
   *
   * @param name how messages name the file
   * @throws BadInputException if the file is damaged, or from a newer release
   */
  public M read(InputStream in, String name) throws IOException {
    try {
      JsonNode file = JSON.readTree(in);
      if (file.path("format_version").isInt()) {
        version.requireReadable(name, file.path("format_version").intValue());
        if (file.has("model") && checksum(file.get("model")) == file.path("checksum").asLong()) {
          return JSON.treeToValue(
              file.get("model"), types.apply(file.get("format_version").intValue()));
        }
      }
      throw new BadInputException(damaged(name));
    } catch (JacksonException | CharConversionException e) {
      throw new BadInputException(damaged(name), e);
    }
  }

  private String damaged(String name) {
    return "%s is damaged. Copy it again, or run %s again.".formatted(name, command);
  }

  /**
   * Of the values, so that it outlasts a change of layout, of line ends or of the order of keys.
   */
  private static long checksum(JsonNode values) {
    CRC32 sum = new CRC32();
    add(values, sum);
    return sum.getValue();
  }

  private static void add(JsonNode node, CRC32 sum) {
    if (node.isObject()) {
      node.properties().stream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              entry -> {
                sum.update(entry.getKey().getBytes(UTF_8));
                add(entry.getValue(), sum);
              });
    } else if (node.isArray()) {
      node.forEach(element -> add(element, sum));
      sum.update(']');
    } else if (node.isNumber()) {
      sum.update(ByteBuffer.allocate(Double.BYTES).putDouble(node.doubleValue() + 0.0).array());
    } else {
      sum.update(node.asText().getBytes(UTF_8));
    }
  }
}
