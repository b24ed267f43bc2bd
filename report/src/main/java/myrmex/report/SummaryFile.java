package myrmex.report;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import myrmex.core.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Result} as {@code summary.json}. A component that is null has no key, and a number that
 * is not finite is written as null and read back as NaN. Every other key must be there, so a figure
 * that earlier releases did not write is {@code @Nullable}.
 */
public final class SummaryFile implements Result {
  /** The name of the file. */
  public static final String NAME = "summary.json";

  private static final String SETTINGS = "settings";

  /** The keys that mean the same in every summary that has them. */
  private record Common(
      int formatVersion,
      String command,
      @Nullable List<String> inputs,
      @Nullable Boolean synthetic,
      @Nullable Boolean simulated,
      @Nullable Boolean anonymised,
      // For ingest, a count of lines.
      @Nullable Object skipped) {}

  private final JsonNode json;
  private final Common common;
  private final String name;

  private SummaryFile(JsonNode json, String name) throws JacksonException {
    this.json = json;
    this.name = name;
    this.common = RecordJson.read(json, Common.class);
  }

  public static SummaryFile of(Result result) {
    return of(result, TimeRange.ALL);
  }

  /** With the range in its settings, unless the stage has put it there. */
  public static SummaryFile of(Result result, TimeRange range) {
    ObjectNode json = RecordJson.MAPPER.createObjectNode();
    json.put("format_version", FormatVersion.SUMMARY.current());
    json.put("command", result.command());
    json.setAll(RecordJson.MAPPER.<ObjectNode>valueToTree(result));
    addLimit(json, "since", range.sinceSeconds());
    addLimit(json, "until", range.untilSeconds());
    try {
      return new SummaryFile(json, NAME);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(result.command() + " misuses a common key", e);
    }
  }

  private static void addLimit(ObjectNode json, String key, @Nullable Double seconds) {
    if (seconds != null) {
      json.withObjectProperty(SETTINGS).putIfAbsent(key, json.numberNode(seconds));
    }
  }

  /**
   * Empty if the file is not one of Myrmex's summaries.
   *
   * @param name how messages name the file
   */
  public static Optional<SummaryFile> read(InputStream in, String name) throws IOException {
    try {
      JsonNode json = RecordJson.MAPPER.readTree(in);
      return json.isObject() ? Optional.of(new SummaryFile(json, name)) : Optional.empty();
    } catch (JacksonException someoneElses) {
      return Optional.empty();
    }
  }

  /** The times that the command was limited to, in words. Empty if it read all. */
  public Optional<String> timeRange() {
    return new TimeLimits(limit("since"), limit("until")).inWords();
  }

  private @Nullable Double limit(String key) {
    JsonNode limit = json.path(SETTINGS).path(key);
    return limit.isNumber() ? limit.asDouble() : null;
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write((json.toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /**
   * The record that was written, or one with some of its components.
   *
   * @throws BadInputException if a key is missing or damaged, or a newer release wrote the file
   */
  public <R extends Record> R as(Class<R> type) {
    requireReadable();
    try {
      return RecordJson.read(json, type);
    } catch (JacksonException e) {
      String key =
          e instanceof JsonMappingException mapping
              ? mapping.getPath().stream()
                  .map(step -> Objects.toString(step.getFieldName(), "" + step.getIndex()))
                  .collect(Collectors.joining("."))
              : "";
      throw new BadInputException(
          "%s is not as %s wrote it: %s is missing or damaged. Run that again."
              .formatted(name, command(), BadInputException.quote(key)),
          e);
    }
  }

  /** Refuses what a newer release wrote. */
  public void requireReadable() {
    FormatVersion.SUMMARY.requireReadable(name, common.formatVersion());
  }

  @Override
  public String command() {
    return common.command();
  }

  public List<String> inputs() {
    return Objects.requireNonNullElse(common.inputs(), List.of());
  }

  public boolean synthetic() {
    return Objects.requireNonNullElse(common.synthetic(), false);
  }

  public boolean simulated() {
    return Objects.requireNonNullElse(common.simulated(), false);
  }

  public boolean anonymised() {
    return Objects.requireNonNullElse(common.anonymised(), false);
  }

  /** Why the stage did nothing, if it was {@link Skipped}. */
  public Optional<String> reasonSkipped() {
    return common.skipped() instanceof String reason ? Optional.of(reason) : Optional.empty();
  }

  /** A chain has a stored summary among its stages only when it is resumed. */
  @Override
  public void describe(ConsoleTable table) {
    table.row("finished", "before the run was resumed");
  }

  @JsonValue
  JsonNode json() {
    return json;
  }

  @Override
  public String toString() {
    return json.toString();
  }
}
