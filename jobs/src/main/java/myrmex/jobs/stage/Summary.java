package myrmex.jobs.stage;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.StreamSupport;
import myrmex.core.FormatVersion;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a stage did: all of it for {@code summary.json}, and a few rows for the terminal. */
public final class Summary implements Result {
  /** The name of its file. */
  public static final String FILE = "summary.json";

  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  private record Row(String label, String value) {}

  private final ObjectNode json = JSON.createObjectNode();
  private final List<Row> rows = new ArrayList<>();

  public Summary(String command) {
    json.put("format_version", FormatVersion.SUMMARY.current());
    json.put("command", command);
  }

  /**
   * Records a number, text, list, map or record. A record's keys are written in snake case, and an
   * infinite number as null.
   */
  public Summary put(String key, Object value) {
    boolean unbounded = value instanceof Double number && !Double.isFinite(number);
    json.set(key, unbounded ? JSON.nullNode() : JSON.valueToTree(value));
    return this;
  }

  /** Records whether the data is synthetic, and shows it if so. */
  public Summary synthetic(boolean synthetic) {
    put("synthetic", synthetic);
    return synthetic ? show("data", "synthetic") : this;
  }

  /** Records a sentence under this key, and shows it. */
  public Summary remark(String key, String sentence) {
    return put(key, sentence).show(key, sentence);
  }

  /** Records each of a record's components under its own key. */
  public Summary putAll(Record values) {
    json.setAll(JSON.<ObjectNode>valueToTree(values));
    return this;
  }

  /** Whether the folder has a summary which says that its data is synthetic. */
  public static boolean saysSynthetic(Path folder, Configuration conf) throws IOException {
    return stored(folder, conf).path("synthetic").asBoolean();
  }

  /** The whole number at this JSON pointer, if the folder has a summary with one. */
  public static OptionalLong storedCount(Path folder, String pointer, Configuration conf)
      throws IOException {
    JsonNode count = stored(folder, conf).at(pointer);
    return count.isIntegralNumber() ? OptionalLong.of(count.asLong()) : OptionalLong.empty();
  }

  /** The text at this JSON pointer, or those in the list there. */
  public static List<String> storedTexts(Path folder, String pointer, Configuration conf)
      throws IOException {
    JsonNode found = stored(folder, conf).at(pointer);
    return found.isTextual()
        ? List.of(found.asText())
        : StreamSupport.stream(found.spliterator(), false).map(JsonNode::asText).toList();
  }

  /** The text at this JSON pointer; empty if there is none. */
  public static String storedText(Path folder, String pointer, Configuration conf)
      throws IOException {
    return String.join("", storedTexts(folder, pointer, conf));
  }

  /** The keys of the object at this JSON pointer. */
  public static List<String> storedKeys(Path folder, String pointer, Configuration conf)
      throws IOException {
    return stored(folder, conf).at(pointer).properties().stream().map(Map.Entry::getKey).toList();
  }

  /** The summary in a folder; a missing node if there is none that can be read. */
  public static JsonNode stored(Path folder, Configuration conf) throws IOException {
    Path file = new Path(folder, FILE);
    FileSystem fs = file.getFileSystem(conf);
    if (!fs.exists(file) || !fs.getFileStatus(file).isFile()) {
      return JSON.missingNode();
    }
    try (InputStream in = fs.open(file)) {
      return JSON.readTree(in);
    } catch (JacksonException someoneElses) {
      return JSON.missingNode();
    }
  }

  /** Adds a row to the terminal's table. */
  public Summary show(String label, String value) {
    rows.add(new Row(label, value));
    return this;
  }

  /** Adds a row with a count to the terminal's table. */
  public Summary show(String label, long count) {
    return show(label, String.format(Locale.ROOT, "%,d", count));
  }

  /** A measured figure as the terminal shows it. */
  public static String figure(double value) {
    BigDecimal shown =
        new BigDecimal(value, new MathContext(Math.abs(value) < 1e5 ? 5 : 7)).stripTrailingZeros();
    boolean plain = value == 0 || (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e12);
    return plain ? shown.toPlainString() : shown.toString();
  }

  @Override
  public String command() {
    return json.path("command").asText();
  }

  @Override
  public void describe(ConsoleTable table) {
    rows.forEach(row -> table.row(row.label(), row.value()));
  }

  @JsonValue
  JsonNode json() {
    return json;
  }
}
