package myrmex.grid.dag;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;

/**
 * A workflow as it was read.
 *
 * @param zeroed how many negative run times and sizes were taken as zero
 */
public record DagFile(Dag dag, int zeroed) {
  private static final int MOST_BYTES = 128 << 20;
  private static final int MOST_COLUMNS = 1000;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  /**
   * Reads WfFormat or a cost matrix if the name ends in {@code .json}, and DAX if it ends in {@code
   * .xml} or {@code .dax}. The stream is already unzipped, and the name may go on with {@code .gz}.
   */
  public static DagFile read(InputStream in, String name, boolean negativeAsZero)
      throws IOException {
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    if (Stream.of(".json", ".xml", ".dax").noneMatch(plain::endsWith)) {
      throw new BadInputException(
          name + " must end in .xml or .dax for DAX, or in .json for WfFormat or a cost matrix.");
    }
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new BadInputException(name + " holds more than 128 MB, which is the limit.");
    }
    DagBuilder dag = new DagBuilder(name);
    QuantityParser quantities = new QuantityParser(name, negativeAsZero);
    try {
      if (plain.endsWith(".json")) {
        readJson(
            JSON.readTree(UserText.read(new ByteArrayInputStream(bytes), name)), dag, quantities);
      } else {
        DaxReader.read(new ByteArrayInputStream(bytes), name, dag, quantities);
      }
    } catch (JsonProcessingException e) {
      throw BadInputException.at(
          name,
          e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr()),
          "it is not valid JSON: "
              + e.getOriginalMessage()
                  .replaceFirst("(?s) \\((start marker|for \\w+ starting).*|: enable .*", "")
              + ".");
    }
    return new DagFile(dag.build(), quantities.zeroed());
  }

  private static void readJson(JsonNode root, DagBuilder dag, QuantityParser quantities) {
    if (root.has("schemaVersion")) {
      new WfFormatReader(dag, quantities, new FileDependencies()).read(root);
    } else if (root.path("cost").isArray() && root.path("edges").isArray()) {
      readMatrix(root, dag, quantities);
    } else {
      throw dag.fault(
          "it has neither WfFormat's schemaVersion nor a cost matrix's lists cost and edges.");
    }
  }

  /** Tasks are numbered from 1, and an edge is a parent, a child and the seconds of a transfer. */
  private static void readMatrix(JsonNode root, DagBuilder dag, QuantityParser quantities) {
    int number = 0;
    for (JsonNode row : root.path("cost")) {
      String task = Integer.toString(++number);
      if (row.size() > MOST_COLUMNS) {
        throw dag.fault(
            "task %s has costs for more than 1,000 resources, which is the limit.", task);
      }
      dag.matrixRow(
          task,
          StreamSupport.stream(row.spliterator(), false)
              .mapToDouble(cost -> quantities.of(cost, "a cost of task", task))
              .toArray());
    }
    for (JsonNode edge : root.path("edges")) {
      if (!edge.isArray() || edge.size() != 3) {
        throw dag.fault(
            "the edge %s is not a list of a parent, a child and a cost.", edge.toString());
      }
      dag.dependency(
          numberOf(edge.get(0)),
          numberOf(edge.get(1)),
          quantities.of(edge.get(2), "the cost of edge", edge.toString()));
    }
  }

  /** An array of floats has task 3 as 3.0. */
  private static String numberOf(JsonNode task) {
    return task.canConvertToExactIntegral() ? Long.toString(task.asLong()) : task.asText();
  }
}
