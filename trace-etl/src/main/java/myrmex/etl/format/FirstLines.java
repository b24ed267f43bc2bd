package myrmex.etl.format;

import java.io.IOException;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** What a parser makes of the start of a file, by which the file is recognised. */
public record FirstLines(
    InputFile file, FormatReader.Layout layout, boolean hasRow, Optional<String> firstFault) {
  private static final int MOST_BAD_LINES = 100;

  /** Reads up to the first row. */
  public static FirstLines of(
      Configuration conf, InputFile file, int longestLine, FormatReader.Layout layout)
      throws IOException {
    LineParser parser = layout.parser();
    Optional<String> fault = Optional.empty();
    try (Lines lines = layout.lines(conf, file, longestLine)) {
      for (int bad = 0; bad < MOST_BAD_LINES && lines.next(); ) {
        LineParser.Verdict verdict = lines.parseWith(parser);
        // The only line of a log that has just begun is enough if it looks whole.
        if (verdict instanceof LineParser.Parsed
            || (verdict == LineParser.Skipped.UNFINISHED
                && parser.parse(lines.line().getBytes(), lines.line().getLength())
                    instanceof LineParser.Parsed)) {
          return new FirstLines(file, layout, true, fault);
        }
        if (verdict instanceof LineParser.Rejected rejected && bad++ == 0) {
          fault = Optional.of("line " + lines.number() + ": " + rejected.reason());
        }
      }
    }
    return new FirstLines(file, layout, false, fault);
  }

  /**
   * The layout if the file has a row, or has no data but a name that promises some.
   *
   * @param kind what the name promises, such as "a PBS accounting log"
   * @throws BadInputException if the name's promise is broken
   */
  public FormatReader.Recognition judge(boolean promised, String kind) {
    if (hasRow || (promised && firstFault.isEmpty())) {
      return layout;
    }
    if (promised) {
      throw new BadInputException(
          "%s %s.\nThis is not %s. Mend it, leave it out, or check --format."
              .formatted(file.name(), firstFault.orElseThrow(), kind));
    }
    return new FormatReader.Unrelated(firstFault.orElse("no data"));
  }
}
