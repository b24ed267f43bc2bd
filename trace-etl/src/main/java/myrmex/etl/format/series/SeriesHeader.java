package myrmex.etl.format.series;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** Finds the header of a series CSV, and what each of its columns is. */
final class SeriesHeader {
  private static final char[] SEPARATORS = {',', ';', '\t'};
  private static final int WITHIN_LINES = 100;
  private static final String NODE = "node";

  /** Names that no metric may have, besides those of the other roles. */
  static final Set<String> RESERVED = Set.of("kind", SampleTable.TIME_US, SampleTable.LINE);

  private final InputFile file;
  private final ReadOptions options;
  private String whyNone =
      "no header with the columns time and series (or node); --column maps other names";

  SeriesHeader(InputFile file, ReadOptions options) {
    this.file = file;
    this.options = options;
  }

  /** Why {@link #find} found nothing. */
  String whyNone() {
    return whyNone;
  }

  /**
   * The first line that has a time and a name, whichever separator it takes.
   *
   * @throws BadInputException if that line is no usable header
   */
  Optional<SeriesLayout> find(Configuration conf) throws IOException {
    try (Lines lines = new Lines(conf, file, SeriesParser.LONGEST_LINE)) {
      while (lines.number() < WITHIN_LINES && lines.next()) {
        if (lines.line().find("\0") >= 0) {
          whyNone = LineParser.Rejected.NOT_UTF_8;
          break;
        }
        for (char separator : SEPARATORS) {
          List<String> header =
              SeriesParser.fieldsFor(separator)
                  .cells(lines.line().getBytes(), lines.line().getLength())
                  .stream()
                  .map(cell -> cell.toLowerCase(Locale.ROOT))
                  .toList();
          List<String> roles =
              IntStream.range(0, header.size()).mapToObj(i -> roleOf(header.get(i), i)).toList();
          if (roles.contains(SeriesLayout.TIME) && roles.contains(SampleTable.NAME)) {
            check(header, roles, lines.number());
            return Optional.of(
                new SeriesLayout(
                    separator,
                    lines.number(),
                    header,
                    roles,
                    options.times(),
                    options.zone().orElse(ZoneOffset.UTC),
                    options.comma(),
                    ""));
          }
        }
      }
    }
    return Optional.empty();
  }

  private String roleOf(String cell, int field) {
    // A data frame writes its row numbers first, under no name.
    if (options.ignored().contains(cell) || (cell.isEmpty() && field == 0)) {
      return SeriesLayout.IGNORED;
    }
    String name = field == 0 ? cell.replaceFirst("^# *", "") : cell;
    String role = options.names().getOrDefault(name, name).replace(' ', '_');
    return role.equals(NODE) ? SampleTable.NAME : role;
  }

  private void check(List<String> header, List<String> roles, long line) {
    if (header.size() > SampleTable.MOST_COLUMNS) {
      throw BadInputException.at(
          file.name(),
          line,
          "the header has more than the limit of " + SampleTable.MOST_COLUMNS + " columns.");
    }
    for (int i = 0; i < roles.size(); i++) {
      String role = roles.get(i);
      String shown = BadInputException.quote(header.get(i));
      int first = roles.indexOf(role);
      if (first < i && !role.equals(SeriesLayout.IGNORED) && !role.equals(SeriesLayout.UNNAMED)) {
        throw BadInputException.at(
            file.name(),
            line,
            "the columns %s and %s both give %s. Rename one, or leave it out with --ignore-column."
                .formatted(BadInputException.quote(header.get(first)), shown, role));
      }
      if (role.equals("date")) {
        throw BadInputException.at(
            file.name(),
            line,
            "the header has both a date and a time. Join them in one column, or give --ignore-column date if the times hold their dates.");
      }
      if (RESERVED.contains(role)) {
        throw BadInputException.at(
            file.name(),
            line,
            "the name %s is Myrmex's own. Rename the column with --column NEW=%s, or leave it out with --ignore-column."
                .formatted(shown, role));
      }
      if (header.get(i).chars().anyMatch(c -> c < ' ') || UserText.isGarbled(header.get(i))) {
        throw BadInputException.at(
            file.name(), line, shown + " is not UTF-8 text; save the file as CSV UTF-8.");
      }
    }
    if (roles.stream().noneMatch(SeriesLayout::isMetric)) {
      throw BadInputException.at(
          file.name(), line, "the header has no metric; add a column of numbers, such as cpu_pct.");
    }
  }
}
