package myrmex.etl.format.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.telemetry.FileNames;
import myrmex.etl.format.telemetry.LabelNaming;
import myrmex.etl.format.telemetry.LabelSet;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/**
 * The rows above the times in a CSV from CloudWatch's console, which has a column for each curve.
 *
 * @param line the number of the last of them
 * @param rows each by its first cell, in lower case
 */
record CloudWatchHeader(char separator, long line, Map<String, List<String>> rows) {
  private static final String ID = "id";
  private static final String STATUS = "statuscode";
  private static final String FULL_LABEL = "full label";
  private static final String LABEL = "label";
  private static final Set<String> ROWS = Set.of(ID, STATUS, "messages", FULL_LABEL, LABEL);
  private static final int WITHIN_LINES = 20;

  static Optional<CloudWatchHeader> find(Configuration conf, InputFile file) throws IOException {
    Map<Character, CsvFields> splitters = new TreeMap<>();
    for (char separator : SeriesHeader.SEPARATORS) {
      splitters.put(separator, SeriesParser.fieldsFor(separator));
    }
    Map<String, List<String>> rows = new HashMap<>();
    try (Lines lines = new Lines(conf, file, SeriesParser.LONGEST_LINE)) {
      while (lines.number() < WITHIN_LINES && lines.next() && lines.line().find("\0") < 0) {
        for (Map.Entry<Character, CsvFields> splitter : splitters.entrySet()) {
          List<String> cells =
              splitter.getValue().cells(lines.line().getBytes(), lines.line().getLength());
          String name = cells.size() < 2 ? "" : cells.get(0).toLowerCase(Locale.ROOT);
          if (ROWS.contains(name)) {
            rows.put(name, cells);
          }
          if (name.equals(LABEL) && rows.keySet().containsAll(Set.of(ID, STATUS, FULL_LABEL))) {
            return Optional.of(new CloudWatchHeader(splitter.getKey(), lines.number(), rows));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Whether a row in lower case is part of a later header, and not the one that names columns. */
  static boolean isRepeatedIn(List<String> header, List<String> row) {
    return header.get(0).equals(FULL_LABEL)
        && ROWS.contains(row.get(0))
        && !row.get(0).equals(FULL_LABEL)
        && (!row.get(0).equals(STATUS) || row.stream().skip(1).allMatch("complete"::equals));
  }

  /** With the full labels for its cells, since only they tell two exports apart. */
  SeriesHeader header(ReadOptions options) {
    List<String> cells = rows.getOrDefault(FULL_LABEL, List.of());
    List<String> roles = new ArrayList<>(List.of(SeriesLayout.TIME));
    for (int field = 1; field < cells.size(); field++) {
      String id = cell(ID, field).toLowerCase(Locale.ROOT);
      if (options.ignored().contains(id)) {
        roles.add(SeriesLayout.IGNORED);
      } else {
        roles.add(
            id.isEmpty() && cells.get(field).isEmpty() ? SeriesLayout.UNNAMED : SeriesLayout.HOST);
      }
    }
    return new SeriesHeader(separator, line, cells, roles, false);
  }

  /**
   * The series and the metric of each column.
   *
   * @throws BadInputException if a column is incomplete, or has no name of its own
   */
  Columns columns(InputFile file, ReadOptions options) {
    List<String> roles = header(options).roles();
    if (roles.size() > SeriesParser.MOST_FIELDS || !roles.contains(SeriesLayout.HOST)) {
      throw BadInputException.at(
          file.name(),
          line,
          "the header must have from 1 to %d columns of values."
              .formatted(SeriesParser.MOST_FIELDS - 1));
    }
    Map<Integer, LabelSet.Target> hosts = new TreeMap<>();
    Map<List<String>, Integer> firsts = new HashMap<>();
    for (int field = 1; field < roles.size(); field++) {
      if (!roles.get(field).equals(SeriesLayout.HOST)) {
        continue;
      }
      if (!cell(STATUS, field).equalsIgnoreCase("Complete")) {
        throw refusal(
            file,
            field,
            "has the status %s, so CloudWatch did not give all its values. Export it again, perhaps for a shorter range"
                .formatted(BadInputException.quote(cell(STATUS, field))));
      }
      LabelSet.Target target = targetOf(file, field, options);
      Integer first = firsts.putIfAbsent(List.of(target.series(), target.metric()), field);
      if (first != null) {
        throw refusal(
            file,
            field,
            "gives %s of %s, as %s does. Export it on its own, for another --out"
                .formatted(
                    target.metric(), BadInputException.quote(target.series()), cell(ID, first)));
      }
      hosts.put(field, target);
    }
    boolean namedByFile =
        hosts.keySet().stream()
            .anyMatch(field -> CloudWatchLabel.parse(cell(FULL_LABEL, field)).isEmpty());
    return Columns.of(roles, namedByFile ? FileNames.metricOf(file.stem(), options) : "", hosts);
  }

  private LabelSet.Target targetOf(InputFile file, int field, ReadOptions options) {
    String text = cell(FULL_LABEL, field);
    if (text.isEmpty()) {
      throw refusal(file, field, "has no full label. Give it a label in CloudWatch");
    }
    Optional<CloudWatchLabel> label = CloudWatchLabel.parse(text);
    String metric =
        label
            .map(own -> options.names().getOrDefault(own.metric(), own.metric()).replace(' ', '_'))
            .orElseGet(() -> FileNames.metricOf(file.stem(), options));
    try {
      return label
          .map(CloudWatchLabel::dimensions)
          .orElseGet(() -> LabelSet.of(Map.of(LABEL, text)))
          .target(metric, LabelNaming.of(options));
    } catch (BadInputException e) {
      throw new BadInputException(file.name() + " " + e.getMessage(), e);
    }
  }

  private String cell(String row, int field) {
    List<String> cells = rows.getOrDefault(row, List.of());
    return field < cells.size() ? cells.get(field) : "";
  }

  private BadInputException refusal(InputFile file, int field, String problem) {
    return new BadInputException(
        "%s: the column %s %s, or leave it out with --ignore-column %2$s."
            .formatted(file.name(), cell(ID, field), problem));
  }
}
