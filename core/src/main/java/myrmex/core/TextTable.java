package myrmex.core;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table that a user saved or typed, read row by row. The header is the first row that has the
 * required columns, whether commas, semicolons or tabs separate them; anything above it is a title.
 * Letter case in the header, padding, empty rows and lines that start with {@code #} do not matter.
 */
public final class TextTable implements Closeable {
  private static final char[] SEPARATORS = {',', ';', '\t'};
  private static final int HEADER_WITHIN_CHARS = 1 << 16;
  private static final int TWICE = -2;
  private static final int LONGEST_FIELD = 1 << 16;

  private static final Set<String> TOTALS =
      Set.of("total", "total:", "totals", "subtotal", "grand total", "sum");

  private record Header(char separator, long line, List<String> columns, List<String> missing) {}

  private final String file;
  private final Header header;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;
  private final Map<String, Integer> indexOfColumn = new HashMap<>();
  private boolean hashIsData;
  private boolean usesDecimalCommas;
  private @Nullable BadInputException pointedThousands;

  private TextTable(Reader in, String file, Header header) {
    this.file = file;
    this.header = header;
    this.reader = reader(in, header.separator());
    this.records = reader.iterator();
    for (int index = 0; index < header.columns().size(); index++) {
      indexOfColumn.merge(header.columns().get(index), index, (first, again) -> TWICE);
    }
  }

  /**
   * Finds the header.
   *
   * @param file how messages name the input
   * @param required column names, in lower case
   */
  public static TextTable open(InputStream in, String file, List<String> required)
      throws IOException {
    return open(in, file, start -> likeliestHeader(start, required), String.join(",", required));
  }

  /** The same for a table that needs any one of these columns. */
  public static TextTable openWithAny(InputStream in, String file, List<String> names)
      throws IOException {
    return open(
        in,
        file,
        start ->
            names.stream()
                .flatMap(name -> Stream.ofNullable(likeliestHeader(start, List.of(name))))
                .min(Comparator.comparingLong(Header::line))
                .orElse(null),
        String.join(" or ", names));
  }

  private static TextTable open(
      InputStream in, String file, Function<String, @Nullable Header> finder, String needed)
      throws IOException {
    BufferedReader buffered = new BufferedReader(UserText.reader(in));
    buffered.mark(HEADER_WITHIN_CHARS);
    char[] chars = new char[HEADER_WITHIN_CHARS];
    String start = new String(chars, 0, IOUtils.read(buffered, chars));
    buffered.reset();
    Header header = finder.apply(start);
    if (header == null && UserText.isGarbled(start)) {
      throw new BadInputException(file + " " + UserText.NOT_UTF_8);
    }
    if (header == null) {
      throw new BadInputException(
          "%s has no header row; it must be CSV with the columns %s.".formatted(file, needed));
    }
    if (!header.missing().isEmpty()) {
      throw BadInputException.at(
          file,
          header.line(),
          "the header lacks %s; it needs the columns %s."
              .formatted(String.join(" and ", header.missing()), needed));
    }
    return new TextTable(buffered, file, header);
  }

  private static @Nullable Header likeliestHeader(String start, List<String> required) {
    Header best = null;
    for (char separator : SEPARATORS) {
      for (CsvRecord record : recordsOf(start, separator)) {
        List<String> columns =
            record.getFields().stream().map(name -> trim(name).toLowerCase(Locale.ROOT)).toList();
        List<String> missing = required.stream().filter(name -> !columns.contains(name)).toList();
        if (missing.size() < (best == null ? required : best.missing()).size()) {
          best = new Header(separator, record.getStartingLineNumber(), columns, missing);
        }
      }
    }
    return best;
  }

  /** As many records as this separator can read: under the wrong one, quotes end in odd places. */
  private static List<CsvRecord> recordsOf(String start, char separator) {
    List<CsvRecord> records = new ArrayList<>();
    try {
      reader(new StringReader(start), separator).forEach(records::add);
    } catch (CsvParseException e) {
      // If the separator is the right one, reading the rows will report this.
    }
    return records;
  }

  private static CsvReader<CsvRecord> reader(Reader in, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .commentStrategy(CommentStrategy.NONE)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(true)
        .maxBufferSize(2 * LONGEST_FIELD)
        .ofCsvRecord(in);
  }

  /** Spreadsheets pad with no-break spaces too. */
  private static String trim(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }

  /** The header's names, in lower case. */
  public List<String> columns() {
    return header.columns();
  }

  /** Takes a full row that starts with {@code #} for data, if this column is the first. */
  public void allowHashIn(String column) {
    hashIsData = header.columns().get(0).equals(column);
  }

  public BadInputException headerFault(String problem) {
    return BadInputException.at(file, header.line(), problem);
  }

  /** The next row under the header that holds anything, or null at the end. */
  public @Nullable Row next() throws IOException {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        List<String> cells = new ArrayList<>(record.getFields());
        cells.replaceAll(TextTable::trim);
        if (record.getStartingLineNumber() > header.line() && !isFiller(cells)) {
          return new Row(record.getStartingLineNumber(), cells);
        }
      }
      return null;
    } catch (CsvParseException e) {
      throw new BadInputException(
          "%s is not readable as CSV (%s); check for a quote that is never closed."
              .formatted(file, e.getMessage()),
          e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** A comment is a lone cell: a full row that starts with {@code #} may be a name, or a choice. */
  private static boolean isFiller(List<String> cells) {
    int from = cells.get(0).startsWith("#") ? 1 : 0;
    return cells.subList(from, cells.size()).stream().allMatch(String::isEmpty);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** One row, whose faults name the file, the line and the column. */
  public final class Row {
    private final long line;
    private final List<String> cells;

    private Row(long line, List<String> cells) {
      this.line = line;
      this.cells = cells;
      int columns = header.columns().size();
      if (cells.get(0).startsWith("#") && !hashIsData) {
        throw fault(
            "the row starts with #, so it may be data or a comment; remove the # or the row.");
      }
      if (cells.stream().anyMatch(cell -> cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)) {
        throw fault("a quoted cell runs over several lines; close its quote, or join the lines.");
      }
      if (cells.size() > columns
          && cells.stream().skip(columns).anyMatch(cell -> !cell.isEmpty())) {
        throw fault(
            "%d fields under a header of %d; write decimals with a point, and quote text that holds the separator."
                .formatted(cells.size(), columns));
      }
    }

    /** Counted from 1. */
    public long line() {
      return line;
    }

    /** The cell's text, unless it is empty or the table has no such column. */
    public Optional<String> text(String column) {
      int index = indexOfColumn.getOrDefault(column, -1);
      if (index == TWICE) {
        throw headerFault("two columns are named " + column + "; remove or rename one.");
      }
      if (index < 0 || index >= cells.size() || cells.get(index).isEmpty()) {
        return Optional.empty();
      }
      if (UserText.isGarbled(cells.get(index))) {
        throw fault(column + " is not UTF-8 text; save the file as CSV UTF-8.");
      }
      return Optional.of(cells.get(index));
    }

    /** The cell as a finite number. */
    public double number(String column) {
      return number(
          column, text(column).orElseThrow(() -> fault(column + " is empty; give a number.")));
    }

    /** A part of one of this row's cells as a finite number, which messages call {@code column}. */
    public double number(String column, String text) {
      try {
        double value = TypedNumber.parse(usesDecimalCommas ? text.replace(',', '.') : text);
        watchDecimalMarks(column, text);
        return value;
      } catch (NumberFormatException e) {
        throw fault(
            "%s is %s, %s".formatted(column, BadInputException.quote(text), e.getMessage()));
      }
    }

    /** Where a comma marks decimals, the point in 1.200 may well mark thousands. */
    private void watchDecimalMarks(String column, String text) {
      usesDecimalCommas |= text.indexOf(',') >= 0;
      if (pointedThousands == null && TypedNumber.mayGroupThousands(text, '.')) {
        pointedThousands =
            fault(
                "%s is %s, but other numbers have decimal commas; use one decimal mark, and no thousands separator."
                    .formatted(column, text));
      }
      if (usesDecimalCommas && pointedThousands != null) {
        throw pointedThousands;
      }
    }

    /** Refuses the row if it is named as a spreadsheet's sum of the other rows would be. */
    public void requireNotATotal(String name) {
      if (TOTALS.contains(name.toLowerCase(Locale.ROOT))) {
        throw fault(
            BadInputException.quote(name)
                + " looks like a sum of the rows above; remove the row, or rename it.");
      }
    }

    /** The cell as a finite number that is 0 or more. */
    public double notNegative(String column) {
      double value = number(column);
      if (value < 0) {
        throw outOfRange(column, "0 or more");
      }
      return value;
    }

    /** A fault such as {@code count is -2; it must be at least 1}. */
    public BadInputException outOfRange(String column, String range) {
      return fault("%s is %s; it must be %s.".formatted(column, text(column).orElse(""), range));
    }

    public BadInputException fault(String problem) {
      return BadInputException.at(file, line, problem);
    }
  }
}
