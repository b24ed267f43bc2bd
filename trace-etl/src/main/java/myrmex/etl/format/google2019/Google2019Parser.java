package myrmex.etl.format.google2019;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.LineParser;

/** Parses the lines of one file of the 2019 trace: a JSON object each. */
final class Google2019Parser implements LineParser {
  /** Real lines have a few kilobytes, most of them constraints. */
  static final int LONGEST_LINE = 1 << 20;

  /** Real lines are nested three deep. */
  static final int DEEPEST = 16;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .build();

  private final Google2019Table kind;
  private final Table table;
  private final List<Google2019Table.Field> fields;

  /** Each column's index by its member's name, for each parent's name; the line's own is empty. */
  private final Map<String, Map<String, Integer>> members = new HashMap<>();

  private final Row row;
  private final StringBuilder other = new StringBuilder();
  private byte[] line = {};

  Google2019Parser(Google2019Table kind) {
    this.kind = kind;
    this.table = kind.table();
    this.fields = kind.fields();
    this.row = new Row(table);
    for (int i = 0; i < fields.size(); i++) {
      String path = fields.get(i).path();
      int dot = path.indexOf('.');
      members
          .computeIfAbsent(path.substring(0, Math.max(0, dot)), parent -> new HashMap<>())
          .put(path.substring(dot + 1), i);
    }
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Verdict parse(byte[] bytes, int length) {
    if (length > LONGEST_LINE) {
      return Rejected.longerThan(LONGEST_LINE);
    }
    line = bytes;
    try (JsonParser json = JSON.createParser(bytes, 0, length)) {
      return json.nextToken() == null ? Skipped.BLANK : parseObject(json);
    } catch (BadLineException e) {
      return e.verdict();
    } catch (StreamConstraintsException e) {
      return new Rejected(
          "the line is nested deeper than the limit of "
              + DEEPEST
              + ", or has an endless name or number");
    } catch (IOException e) {
      boolean binary = IntStream.range(0, length).anyMatch(i -> bytes[i] == 0);
      return new Rejected(binary ? Rejected.NOT_UTF_8 : "the line is not one whole JSON object");
    }
  }

  private Verdict parseObject(JsonParser json) throws IOException, BadLineException {
    row.clear();
    other.setLength(0);
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new JsonParseException(json, "no object");
    }
    readMembers(json, "");
    if (json.nextToken() != null) {
      throw new JsonParseException(json, "more than one object");
    }
    return kind.completed(row, fields, other);
  }

  private void readMembers(JsonParser json, String parent) throws IOException, BadLineException {
    Map<String, Integer> columns = Objects.requireNonNull(members.get(parent));
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      Integer column = columns.get(name);
      if (token == JsonToken.VALUE_NULL) {
        continue;
      }
      if (column != null) {
        store(json, column);
      } else if (parent.isEmpty() && !name.isEmpty() && members.containsKey(name)) {
        if (token != JsonToken.START_OBJECT) {
          throw BadLineException.of(name, json.getText(), "an object with cpus and memory");
        }
        readMembers(json, name);
      } else {
        other.append(other.isEmpty() ? "{\"" : ",\"");
        JsonStringEncoder.getInstance()
            .quoteAsString(parent.isEmpty() ? name : parent + "." + name, other);
        other.append("\":").append(source(json));
      }
    }
  }

  /** The current value as the line spells it. */
  private String source(JsonParser json) throws IOException {
    if (json.currentToken().isScalarValue() && json.currentToken() != JsonToken.VALUE_STRING) {
      return json.getText();
    }
    int start = (int) json.currentTokenLocation().getByteOffset();
    json.skipChildren().finishToken();
    return new String(line, start, (int) json.currentLocation().getByteOffset() - start, UTF_8);
  }

  private void store(JsonParser json, int column) throws IOException, BadLineException {
    Google2019Table.Field field = fields.get(column);
    if (field.isList()
        ? json.currentToken() != JsonToken.START_ARRAY
        : !json.currentToken().isScalarValue()) {
      throw BadLineException.of(
          field.path(), json.getText(), field.isList() ? "a list" : "one value");
    }
    switch (field.column().kind()) {
      case TEXT -> row.setText(column, field.isList() ? source(json) : json.getText());
      case DOUBLE -> row.setDoubleOrNull(column, number(json, field));
      default -> row.setLong(column, field.whole(json.getText()));
    }
  }

  /** BigQuery exports a figure that is not finite as a word, and it becomes null. */
  private static double number(JsonParser json, Google2019Table.Field field)
      throws IOException, BadLineException {
    try {
      double value =
          json.currentToken().isNumeric()
              ? json.getDoubleValue()
              : Double.parseDouble(json.getText());
      if (!(value < 0)) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, as a negative one is.
    }
    throw BadLineException.of(field.path(), json.getText(), "a number that is not negative");
  }
}
