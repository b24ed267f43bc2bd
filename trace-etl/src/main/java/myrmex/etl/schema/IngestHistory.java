package myrmex.etl.schema;

import java.io.Serializable;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.etl.table.TableFile;

/**
 * Which ingest into its folder brought each row of a raw file, counted from 1. A file that grew has
 * rows of several.
 *
 * @param byFirstRow the ingests, by the number of the first row that each brought
 */
public record IngestHistory(NavigableMap<Long, Integer> byFirstRow) implements Serializable {
  public static final String KEY = "myrmex.ingests";

  /** Tables of format version 1 do not say. */
  public static final int UNKNOWN = 0;

  public static IngestHistory of(TableFile file) {
    return parse(file.footer().getOrDefault(KEY, "0:" + UNKNOWN));
  }

  public static IngestHistory parse(String text) {
    NavigableMap<Long, Integer> ingests = new TreeMap<>();
    Arrays.stream(text.split(",", -1))
        .map(pair -> pair.split(":", 2))
        .forEach(pair -> ingests.put(Long.parseLong(pair[0]), Integer.parseInt(pair[1])));
    return new IngestHistory(ingests);
  }

  public static IngestHistory allFrom(int ingest) {
    return parse("0:" + ingest);
  }

  /** With the rows from this one on brought by a later ingest. */
  public IngestHistory then(long firstRow, int ingest) {
    return parse(this + "," + firstRow + ":" + ingest);
  }

  public int ingestOf(long row) {
    return byFirstRow.floorEntry(row).getValue();
  }

  public int latest() {
    return byFirstRow.lastEntry().getValue();
  }

  /** As in the footer. */
  @Override
  public String toString() {
    return byFirstRow.entrySet().stream()
        .map(entry -> entry.getKey() + ":" + entry.getValue())
        .collect(Collectors.joining(","));
  }
}
