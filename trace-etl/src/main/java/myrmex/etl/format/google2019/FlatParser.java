package myrmex.etl.format.google2019;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.core.UserText;
import myrmex.etl.format.google2019.Google2019Table.Field;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.LineParser;

/** Parses the lines of a CSV export of the 2019 trace, into the rows that its JSON would give. */
final class FlatParser implements LineParser {
  /** How SQL tools and data frames write no number, and one that is not finite. */
  private static final Set<String> NO_NUMBER =
      Set.of("null", "na", "n/a", "#n/a", "<na>", "none", "nan", "inf", "infinity");

  private static final Pattern EXPONENT =
      Pattern.compile("[0-9]([.,][0-9]{1,20})?[eE]\\+?[0-9]{1,2}");
  private static final Pattern ZERO_FRACTION = Pattern.compile("-?[0-9]+[.,]0+");
  private static final Pattern GROUPED =
      Pattern.compile("[1-9][0-9]{0,2}([,.' \u202f])[0-9]{3}(\\1[0-9]{3}){0,5}");

  /** A spreadsheet keeps 15 digits. Only the time that stands for "after the trace" has more. */
  private static final long ROUNDED_END_OF_TIME = Long.MAX_VALUE / 10_000 * 10_000;

  private final FlatHeader header;
  private final Google2019Table kind;
  private final Table table;
  private final List<Field> fields;
  private final int[] columns;
  private final CsvFields csv;
  private final Row row;
  private final StringBuilder other = new StringBuilder();
  private long number;

  FlatParser(FlatHeader header) {
    this.header = header;
    this.kind = header.table();
    this.table = kind.table();
    this.fields = kind.fields();
    this.columns = header.columns();
    this.csv = new CsvFields(columns.length, header.separator());
    this.row = new Row(table);
  }

  @Override
  public Table table() {
    return table;
  }

  /**
   * {@inheritDoc}
   *
   * @throws BadInputException if a spreadsheet has spoilt a value. Rejecting only such lines would
   *     keep those with small ids and times, which are no fair part of the trace.
   */
  @Override
  public Verdict parse(byte[] line, int length) {
    if (++number <= header.line()) {
      return Skipped.HEADER;
    }
    if (length > Google2019Parser.LONGEST_LINE) {
      return Rejected.longerThan(Google2019Parser.LONGEST_LINE);
    }
    List<String> cells = csv.cells(line, length);
    if (cells.stream().allMatch(String::isEmpty) && csv.count() == cells.size()) {
      return Skipped.BLANK;
    }
    try {
      return parse(cells);
    } catch (BadLineException e) {
      if (cells.equals(header.names())) {
        return Skipped.HEADER;
      }
      if (new FlatHeader(header.separator(), number, cells).isGoogles()) {
        throw refusal("a header with other columns begins here. Keep each export in its own file.");
      }
      if (csv.isComment()) {
        return Skipped.COMMENT;
      }
      return UserText.isGarbled(new String(line, 0, length, UTF_8))
          ? new Rejected(Rejected.NOT_UTF_8)
          : e.verdict();
    }
  }

  private Verdict parse(List<String> cells) throws BadLineException {
    if (csv.count() != columns.length) {
      throw new BadLineException(
          "the line has %d fields, and the header %d".formatted(csv.count(), columns.length));
    }
    row.clear();
    other.setLength(0);
    for (int i = 0; i < columns.length; i++) {
      String cell = cells.get(i);
      String name = header.names().get(i);
      // A data frame writes its row numbers under no name.
      if (!cell.isEmpty() && !name.isEmpty() && !store(columns[i], cell)) {
        other.append(other.isEmpty() ? "{\"" : ",\"");
        JsonStringEncoder.getInstance().quoteAsString(name, other);
        JsonStringEncoder.getInstance().quoteAsString(cell, other.append("\":\""));
        other.append('"');
      }
    }
    return kind.completed(row, fields, other);
  }

  /** Returns false if the cell has no column of its own. */
  private boolean store(int column, String cell) throws BadLineException {
    if (column == FlatHeader.OTHER) {
      return false;
    }
    Field field = fields.get(column);
    if (field.isList() && !isJsonList(cell)) {
      return false;
    }
    switch (field.column().kind()) {
      case TEXT -> row.setText(column, text(cell, field));
      case DOUBLE -> row.setDoubleOrNull(column, isNoNumber(cell) ? Double.NaN : real(cell, field));
      default -> {
        if (!isNoNumber(cell)) {
          row.setLong(column, whole(cell, field));
        }
      }
    }
    return true;
  }

  private static boolean isNoNumber(String cell) {
    return !Character.isDigit(cell.charAt(0)) && NO_NUMBER.contains(cell.toLowerCase(Locale.ROOT));
  }

  private static boolean isJsonList(String cell) {
    try (JsonParser json = Google2019Parser.JSON.createParser(cell)) {
      return json.nextToken() == JsonToken.START_ARRAY && json.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  /** Names are in base 64, and a spreadsheet takes one that starts with + for a formula. */
  private String text(String cell, Field field) throws BadLineException {
    if (cell.equals("#NAME?")) {
      throw spoilt(field, cell, "a spreadsheet took the name for a formula");
    }
    if (UserText.isGarbled(cell)) {
      throw new BadLineException(Rejected.NOT_UTF_8);
    }
    return cell;
  }

  /** No measurement of the trace nears 1,000, so a comma marks decimals. */
  private static double real(String cell, Field field) throws BadLineException {
    try {
      double value = TypedNumber.parse(cell.replace(',', '.'));
      if (value >= 0) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, as a negative one is.
    }
    throw BadLineException.of(field.path(), cell, "a number that is not negative");
  }

  private long whole(String cell, Field field) throws BadLineException {
    boolean plain = cell.chars().allMatch(c -> c >= '0' && c <= '9');
    long value = field.whole(plain ? cell : digitsOf(cell, field));
    if (value == ROUNDED_END_OF_TIME) {
      throw rounded(field, cell);
    }
    return value;
  }

  /** A whole number as a spreadsheet or a data frame formats it. */
  private String digitsOf(String cell, Field field) throws BadLineException {
    if (EXPONENT.matcher(cell).matches()) {
      BigDecimal value = new BigDecimal(cell.replace(',', '.'));
      if (value.scale() < 0) {
        throw rounded(field, cell);
      }
      return value.stripTrailingZeros().toPlainString();
    }
    boolean fraction = ZERO_FRACTION.matcher(cell).matches();
    boolean grouped = GROUPED.matcher(cell).matches();
    if (fraction && grouped && header.separator() != ',') {
      throw refusal(
          "%s is %s, whose mark may be for thousands or decimals. Save it as plain digits."
              .formatted(field.path(), BadInputException.quote(cell)));
    }
    if (fraction && !(grouped && cell.contains(","))) {
      return cell.substring(0, Math.max(cell.indexOf('.'), cell.indexOf(',')));
    }
    return grouped ? cell.replaceAll("[^0-9]", "") : cell;
  }

  private BadInputException rounded(Field field, String cell) {
    return spoilt(field, cell, "a spreadsheet has rounded it, and its last digits are lost");
  }

  private BadInputException spoilt(Field field, String cell, String cause) {
    return refusal(
        "%s is %s: %s.\nUse the file as BigQuery exported it, or import its columns into the spreadsheet as text."
            .formatted(field.path(), BadInputException.quote(cell), cause));
  }

  private BadInputException refusal(String problem) {
    return new BadInputException("line " + number + ": " + problem);
  }
}
