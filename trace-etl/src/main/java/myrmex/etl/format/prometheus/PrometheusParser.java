package myrmex.etl.format.prometheus;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.format.telemetry.LabelNaming;
import myrmex.etl.format.telemetry.LabelSet;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.LineParser;

/**
 * Parses the series of one file, each as a line. A bad one fails the file, since rejecting it would
 * drop a whole curve.
 */
final class PrometheusParser implements LineParser {
  /** About a million points. A range query gives at most 11,000. */
  static final int LONGEST_SERIES = 32 << 20;

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final TypeReference<Map<String, String>> LABELS = new TypeReference<>() {};
  private static final Set<String> MISSING = Set.of("NaN", "+Inf", "-Inf", "Inf");
  private static final double LATEST_SECOND = 1e11;

  private final Table table = SampleTable.ofNamedValues();
  private final Row row = new Row(table);
  private final LongArrayList times = new LongArrayList();
  private final DoubleArrayList values = new DoubleArrayList();
  private final Map<List<String>, LabelSet> seen = new HashMap<>();
  private final String fileMetric;
  private final LabelNaming naming;
  private final boolean mayMerge;
  private boolean namedByFile;
  private long number;

  /** With {@code mayMerge}, the user has said what counts where two series get one name. */
  PrometheusParser(String fileMetric, LabelNaming naming, boolean mayMerge) {
    this.fileMetric = fileMetric;
    this.naming = naming;
    this.mayMerge = mayMerge;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Map<String, String> footer() {
    return namedByFile ? Map.of(DatasetManifest.NAMED_KEY, fileMetric) : Map.of();
  }

  @Override
  public Verdict parse(byte[] line, int length) {
    number++;
    if (length > LONGEST_SERIES) {
      throw new BadInputException(
          "has a series of more than the limit of %d MiB. Query a shorter range into each file."
              .formatted(LONGEST_SERIES >> 20));
    }
    times.clear();
    values.clear();
    LabelSet labels;
    try (JsonParser json = JSON.createParser(line, 0, length)) {
      labels = readSeries(json);
    } catch (IOException | NumberFormatException e) {
      throw malformed();
    }
    LabelSet.Target target = labels.target(fileMetric, naming);
    LabelSet other = seen.putIfAbsent(List.of(target.series(), target.metric()), labels);
    if (other != null && !other.equals(labels) && !mayMerge) {
      throw labels.clashWith(other, target);
    }
    namedByFile |= !labels.hasMetric();
    target.storeIn(row);
    row.setLong(SampleTable.VALUE_AT + 1, number);
    return times.isEmpty()
        ? Skipped.BLANK
        : new ParsedRows(() -> IntStream.range(0, times.size()).mapToObj(this::rowOf).iterator());
  }

  private Row rowOf(int point) {
    row.setLong(SampleTable.TIME_AT, times.getLong(point));
    row.setDoubleOrNull(SampleTable.VALUE_AT, values.getDouble(point));
    return row;
  }

  /** Takes the points, and returns the labels. */
  private LabelSet readSeries(JsonParser json) throws IOException {
    JsonToken first = json.nextToken();
    if (first == JsonToken.VALUE_STRING) {
      throw new BadInputException(
          "holds an error of Prometheus: %s\nMend the query, and save its answer again."
              .formatted(json.getText().replaceAll("\\p{Cc}", " ")));
    }
    if (first != JsonToken.START_OBJECT) {
      throw instantQuery();
    }
    Map<String, String> labels = null;
    boolean hasValues = false;
    for (String field; (field = json.nextFieldName()) != null; ) {
      json.nextToken();
      switch (field) {
        case "metric" -> labels = json.readValueAs(LABELS);
        case "values" -> {
          readPoints(json);
          hasValues = true;
        }
        case "value", "histogram" -> throw instantQuery();
        case "histograms" ->
            throw new BadInputException(
                "holds histograms, and a curve has one number at a time.\nQuery a quantile, as in histogram_quantile(0.95, rate(NAME[5m])).");
        default -> json.skipChildren();
      }
    }
    if (labels == null || !hasValues) {
      throw malformed();
    }
    return LabelSet.of(labels);
  }

  private void readPoints(JsonParser json) throws IOException {
    require(json.isExpectedStartArrayToken());
    while (json.nextToken() == JsonToken.START_ARRAY) {
      require(json.nextToken().isNumeric());
      double seconds = json.getDoubleValue();
      require(seconds >= 0 && seconds < LATEST_SECOND);
      times.add(Math.round(seconds * 1000) * 1000); // Prometheus counts in milliseconds.
      require(json.nextToken().isScalarValue());
      String value = json.getText();
      values.add(MISSING.contains(value) ? Double.NaN : TypedNumber.parse(value));
      require(json.nextToken() == JsonToken.END_ARRAY);
    }
    require(json.currentToken() == JsonToken.END_ARRAY);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw malformed();
    }
  }

  private BadInputException malformed() {
    return new BadInputException(
        "has a bad series, number %d: each needs its labels under \"metric\", and \"values\" of [seconds, \"number\"]. Save the answer as Prometheus gives it."
            .formatted(number));
  }

  private static BadInputException instantQuery() {
    return new BadInputException(
        "holds the answer to an instant query, which has one time and no curves.\nAsk /api/v1/query_range, with start, end and step, in place of /api/v1/query.");
  }
}
