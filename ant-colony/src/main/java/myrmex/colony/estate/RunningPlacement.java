package myrmex.colony.estate;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.TextTable;

/**
 * The hosts on which the series are now, from a table with the columns series and host.
 *
 * @param hostOf by series, in the file's order
 * @param typeOf by host, where a column type gives it
 */
public record RunningPlacement(
    String file, Map<String, String> hostOf, Map<String, String> typeOf) {
  /**
   * Reads every row, and refuses a file that places none of these series.
   *
   * @param typed whether the hosts have types. If not, a column type may be about anything.
   */
  public static RunningPlacement read(
      InputStream in, String file, List<String> series, boolean typed) throws IOException {
    Set<String> known = Set.copyOf(series);
    Map<String, String> hostOf = new LinkedHashMap<>();
    Map<String, String> typeOf = new HashMap<>();
    try (TextTable table = TextTable.open(in, file, List.of("series", "host"))) {
      // A row that was commented out names no series, and so is passed over like a comment.
      table.allowHashIn("series");
      for (TextTable.Row row; (row = table.next()) != null; ) {
        Cells.requireRoom(row, hostOf.size());
        String name = seriesOf(row, known);
        String host = Cells.requiredName(row, "host");
        if (hostOf.put(name, host) != null) {
          throw row.fault(
              "series " + BadInputException.quote(name) + " is placed twice; keep one row.");
        }
        if (typed) {
          addType(row, host, typeOf);
        }
      }
    }
    if (series.stream().noneMatch(hostOf::containsKey)) {
      throw new BadInputException(
          "%s places none of the series, such as %s."
              .formatted(file, BadInputException.quote(series.get(0))));
    }
    return new RunningPlacement(file, hostOf, typeOf);
  }

  /** Without the mark that keeps it text in a spreadsheet, unless it is known only with it. */
  private static String seriesOf(TextTable.Row row, Set<String> known) {
    String text = row.text("series").orElseThrow(() -> row.fault("series is empty."));
    String unmarked = CsvOutput.unmarked(text);
    return known.contains(text) && !known.contains(unmarked) ? text : unmarked;
  }

  private static void addType(TextTable.Row row, String host, Map<String, String> typeOf) {
    String type = Cells.name(row, "type").orElse(null);
    String earlier = type == null ? null : typeOf.put(host, type);
    if (earlier != null && !earlier.equals(type)) {
      throw row.fault(
          "host %s has the type %s on an earlier row; the column type is the host's."
              .formatted(BadInputException.quote(host), BadInputException.quote(earlier)));
    }
  }
}
