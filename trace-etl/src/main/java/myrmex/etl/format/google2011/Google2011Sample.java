package myrmex.etl.format.google2011;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** The first lines of a file, and how well they fit each table of the 2011 trace. */
final class Google2011Sample {
  private static final int DATA_LINES = 100;
  private static final Pattern SEPARATOR = Pattern.compile("[,;\t]");
  private static final Pattern TIME = Pattern.compile("[0-9]+|[0-9.]+E\\+[0-9]+");

  private record Line(long number, byte[] bytes, int fields) {}

  private final InputFile file;
  private final List<Line> lines = new ArrayList<>();

  Google2011Sample(Configuration conf, InputFile file) throws IOException {
    this.file = file;
    CsvFields fields = new CsvFields(Google2011Parser.LONGEST_LINE, ',');
    try (Lines in = new Lines(conf, file, Google2011Parser.LONGEST_LINE)) {
      while (lines.size() < DATA_LINES && in.next()) {
        byte[] bytes = in.line().copyBytes();
        fields.split(bytes, bytes.length);
        if (!fields.isBlank() && !fields.isComment()) {
          lines.add(new Line(in.number(), bytes, fields.count()));
        }
      }
    }
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  /** Of the table's widths, the one that most lines have. One file never mixes two. */
  int widthAs(Google2011Table table) {
    return Collections.max(table.widths(), Comparator.comparingLong(this::linesOfWidth));
  }

  long linesOfWidth(int fields) {
    return lines.stream().filter(line -> line.fields() == fields).count();
  }

  /** The table of which most lines are valid rows, if any line is one. */
  Optional<Google2011Table> bestFit() {
    return Arrays.stream(Google2011Table.values())
        .filter(table -> rowsAs(table) > 0)
        .max(Comparator.comparingLong(this::rowsAs));
  }

  private long rowsAs(Google2011Table table) {
    LineParser parser = new Google2011Parser(table, widthAs(table));
    return lines.stream().filter(line -> parse(parser, line) instanceof LineParser.Parsed).count();
  }

  /** Whether a line names most fields of a table as Google does, in any order. */
  static boolean isGooglesHeader(byte[] line) {
    CsvFields fields = new CsvFields(0, ',');
    fields.split(line, line.length);
    for (Google2011Table table : Google2011Table.values()) {
      if (table.widths().contains(fields.count())) {
        Google2011Parser parser = new Google2011Parser(table, fields.count());
        return parser.parse(line, line.length) == LineParser.Skipped.HEADER
            && 2 * parser.knownNames() > fields.count();
      }
    }
    return false;
  }

  /** Whether a line starts with a time and has a table's width, with whatever separator. */
  boolean isNear() {
    return (!isEmpty() && isGooglesHeader(lines.get(0).bytes()))
        || lines.stream()
            .map(line -> SEPARATOR.split(new String(line.bytes(), UTF_8), -1))
            .filter(fields -> TIME.matcher(fields[0]).matches())
            .anyMatch(
                fields ->
                    Arrays.stream(Google2011Table.values())
                        .anyMatch(table -> table.widths().contains(fields.length)));
  }

  /** Fields are read by position, so a header in another order would be misread in silence. */
  void requireHeaderInOrder(Google2011Table table) {
    Optional<String> fault = misorderedHeader(table);
    if (fault.isPresent()) {
      throw new BadInputException(
          file.name() + " " + fault.get() + ". Put the columns in Google's order.");
    }
  }

  private Optional<String> misorderedHeader(Google2011Table table) {
    Google2011Parser parser = new Google2011Parser(table, widthAs(table));
    for (Line line : lines) {
      if (parse(parser, line) == LineParser.Skipped.HEADER) {
        return parser.misplacedName().map(fault -> "line " + line.number() + ": " + fault);
      }
    }
    return Optional.empty();
  }

  /** Why the lines are not this table's, starting with the number of the first bad one. */
  Optional<String> whyNot(Google2011Table table) {
    LineParser parser = new Google2011Parser(table, widthAs(table));
    for (Line line : lines) {
      if (parse(parser, line) instanceof LineParser.Rejected bad) {
        return Optional.of("line " + line.number() + ": " + bad.reason());
      }
    }
    return Optional.empty();
  }

  /** Why the lines are no table's. */
  String whyNone() {
    if (isEmpty()) {
      return "empty";
    }
    Line first = lines.get(0);
    for (Google2011Table table : Google2011Table.values()) {
      if (table.widths().contains(first.fields())) {
        return misorderedHeader(table).or(() -> whyNot(table)).orElse("only a header");
      }
    }
    return Google2011Parser.whyNotCsv(new String(first.bytes(), UTF_8))
        .orElse(
            "line %d has %d field%s, and the tables have 6, 8, 13, 19 or 20"
                .formatted(first.number(), first.fields(), first.fields() == 1 ? "" : "s"));
  }

  private static LineParser.Verdict parse(LineParser parser, Line line) {
    return parser.parse(line.bytes(), line.bytes().length);
  }
}
