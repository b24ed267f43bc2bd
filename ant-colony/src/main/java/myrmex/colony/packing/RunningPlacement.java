package myrmex.colony.packing;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.TextTable;
import myrmex.gpu.packing.PackGeneration;

/** The hosts on which the series are now, from a table with the columns series and host. */
public final class RunningPlacement {
  /** A series changes its host. */
  public record Move(String series, String from, String to) {}

  private final List<String> series;
  private final int[] home;
  private final Map<String, Integer> hosts = new LinkedHashMap<>();
  private int unknown;

  /** Rows of other series are counted, and a series without a row is new. */
  public RunningPlacement(InputStream in, String file, List<String> series) throws IOException {
    this.series = series;
    Map<String, Integer> numbers = new HashMap<>();
    series.forEach(name -> numbers.put(name, numbers.size()));
    home = IntStream.generate(() -> PackGeneration.NONE).limit(series.size()).toArray();
    Set<String> seen = new HashSet<>();
    try (TextTable table = TextTable.open(in, file, List.of("series", "host"))) {
      // A row that was commented out names no series, and so is passed over like a comment.
      table.allowHashIn("series");
      for (TextTable.Row row; (row = table.next()) != null; ) {
        String name = cell(row, "series", numbers::containsKey);
        if (!seen.add(name)) {
          throw row.fault(
              "series " + BadInputException.quote(name) + " is placed twice; keep one row.");
        }
        String host = cell(row, "host", unused -> false);
        Integer number = numbers.get(name);
        if (number == null) {
          unknown++;
        } else {
          home[number] = hosts.computeIfAbsent(host, unused -> hosts.size());
        }
      }
    }
    if (hosts.isEmpty()) {
      throw new BadInputException(
          "%s places none of the series, such as %s."
              .formatted(file, BadInputException.quote(series.get(0))));
    }
  }

  /** Without the mark that keeps it text in a spreadsheet, unless it is known only with it. */
  private static String cell(TextTable.Row row, String column, Predicate<String> known) {
    String text = row.text(column).orElseThrow(() -> row.fault(column + " is empty."));
    String unmarked = CsvOutput.unmarked(text);
    return known.test(text) && !known.test(unmarked) ? text : unmarked;
  }

  public Migration migration(int mostMoves) {
    return new Migration(home, mostMoves);
  }

  /**
   * The names of the hosts, by their numbers in a placement. New ones are called new-1 and so on.
   */
  public List<String> namesFor(int[] hostOf) {
    return Stream.concat(
            hosts.keySet().stream(),
            Stream.iterate(1, number -> number + 1)
                .map(number -> "new-" + number)
                .filter(name -> !hosts.containsKey(name)))
        .limit(Math.max(hosts.size(), 1L + Arrays.stream(hostOf).max().orElseThrow()))
        .toList();
  }

  /** The moves that lead to a placement, in the order of the series. */
  public List<Move> movesTo(int[] hostOf) {
    List<String> names = namesFor(hostOf);
    return IntStream.range(0, home.length)
        .filter(one -> home[one] != PackGeneration.NONE && home[one] != hostOf[one])
        .mapToObj(one -> new Move(series.get(one), names.get(home[one]), names.get(hostOf[one])))
        .toList();
  }

  /** How many hosts hold a series that is to be packed. */
  public int hosts() {
    return hosts.size();
  }

  /** How many series have no row. */
  public int newSeries() {
    return (int) Arrays.stream(home).filter(host -> host == PackGeneration.NONE).count();
  }

  /** How many rows are of series that are not packed. */
  public int unknownSeries() {
    return unknown;
  }
}
