package myrmex.etl.format.google2011;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.etl.table.Column.Kind.LONG;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.etl.format.google.GoogleSeries;
import myrmex.etl.format.google2011.Google2011Table.Field;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.LineParser;

/** Parses the lines of one file of the 2011 trace. */
public final class Google2011Parser implements LineParser {
  /** Real lines have under 300 bytes. */
  static final int LONGEST_LINE = 4096;

  private static final Pattern NAME = Pattern.compile("[\\p{L}_].*");
  private static final Pattern ROUNDED = Pattern.compile("[0-9.]+[eE]\\+?[0-9]+");

  private final Table table;
  private final Field[] schema;
  private final int width;
  private final boolean isUsage;
  private final PlainLine plain;
  private final CsvFields fields;
  private final Row row;
  private boolean pastFirstRow;

  /** A parser for lines of {@code width} fields. Any further columns stay null. */
  public Google2011Parser(Google2011Table kind, int width) {
    this.table = kind.table();
    this.schema = kind.fields().toArray(Field[]::new);
    this.width = width;
    this.isUsage = kind == Google2011Table.TASK_USAGE;
    this.plain = new PlainLine(kind.fields().subList(0, width));
    this.fields = new CsvFields(schema.length, ',');
    this.row = new Row(table);
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Verdict parse(byte[] line, int length) {
    if (length > LONGEST_LINE) {
      return Rejected.longerThan(LONGEST_LINE);
    }
    if (plain.read(line, length, row)) {
      return accepted();
    }
    return parseInFull(line, length);
  }

  private Verdict parseInFull(byte[] line, int length) {
    fields.split(line, length);
    if (fields.isBlank()) {
      return Skipped.BLANK;
    }
    if (fields.isComment()) {
      return Skipped.COMMENT;
    }
    if (fields.count() != width) {
      return rejected(line, length, wrongWidth());
    }
    for (int i = 0; i < width; i++) {
      if (!store(i)) {
        return i == 0 && isHeader() ? Skipped.HEADER : rejected(line, length, complaint(i));
      }
    }
    return accepted();
  }

  private Verdict accepted() {
    pastFirstRow = true;
    return isUsage ? GoogleSeries.checked(row) : new Parsed(row);
  }

  private static Rejected rejected(byte[] line, int length, String symptom) {
    return new Rejected(whyNotCsv(new String(line, 0, length, UTF_8)).orElse(symptom));
  }

  private String wrongWidth() {
    return "the line has %d field%s instead of the %d of %s"
        .formatted(fields.count(), fields.count() == 1 ? "" : "s", width, table.name());
  }

  /** Names the cause if a line was saved in some other way than as comma-separated UTF-8. */
  static Optional<String> whyNotCsv(String line) {
    if (count(line, '\0') > 0 || count(line, '\ufffd') > 1) {
      return Optional.of(Rejected.NOT_UTF_8);
    }
    long least = Math.max(2, count(line, ','));
    if (count(line, ';') > least || count(line, '\t') > least) {
      String separators = count(line, ';') > least ? "semicolons" : "tabs";
      return Optional.of(
          "the fields are separated by " + separators + "; save the file with commas");
    }
    return Optional.empty();
  }

  private static long count(String line, char wanted) {
    return line.chars().filter(c -> c == wanted).count();
  }

  /** Puts one field into the row, or returns false if it is not valid. */
  private boolean store(int i) {
    Column column = schema[i].column();
    if (fields.isEmpty(i)) {
      row.setNull(i);
      return !column.required();
    }
    return switch (column.kind()) {
      case INT, LONG -> storeInteger(i);
      case DOUBLE -> storeDouble(i);
      case BOOLEAN -> storeBoolean(i);
      case TEXT -> storeText(i);
    };
  }

  private boolean storeInteger(int i) {
    long value = fields.wholeNumber(i);
    row.setLong(i, value);
    return value != CsvFields.NOT_WHOLE && value <= schema[i].largest();
  }

  private boolean storeDouble(int i) {
    double value = fields.number(i);
    row.setDouble(i, value);
    return value >= 0 && Double.isFinite(value);
  }

  private boolean storeBoolean(int i) {
    long digit = fields.wholeNumber(i);
    boolean value = digit == 1 || fields.isWord(i, "true");
    row.setBoolean(i, value);
    return value || digit == 0 || fields.isWord(i, "false");
  }

  private boolean storeText(int i) {
    row.setText(i, fields.text(i));
    return fields.isCleanText(i);
  }

  private String complaint(int i) {
    Field field = schema[i];
    String subject = "field %d (%s) is ".formatted(i + 1, field.label());
    if (fields.isEmpty(i)) {
      return subject + "empty; it must have a value";
    }
    String text = fields.text(i);
    String rule =
        switch (field.column().kind()) {
          case INT, LONG ->
              ROUNDED.matcher(text).matches()
                  ? "written with all its digits, which a spreadsheet rounds away"
                  : "a whole number from 0 to " + field.largest();
          case DOUBLE -> "a number that is not negative, with a point for decimals";
          case BOOLEAN -> "0 or 1";
          case TEXT -> "UTF-8 text without quotes or control characters";
        };
    return subject + BadInputException.quote(text) + "; it must be " + rule;
  }

  /** Names in every field: any above the first row, and a time's further down, as cat leaves. */
  private boolean isHeader() {
    for (int i = 0; i < width; i++) {
      if (!fields.isCleanText(i) || !NAME.matcher(fields.text(i)).matches()) {
        return false;
      }
    }
    return !pastFirstRow
        || letters(fields.text(0)).contains("time")
        || isNameOf(schema[0], fields.text(0));
  }

  /** Of the header just parsed: a name that belongs to a field in another place, if any. */
  Optional<String> misplacedName() {
    for (int i = 0; i < width; i++) {
      for (int home = 0; home < schema.length; home++) {
        if (home != i && isNameOf(schema[home], fields.text(i))) {
          return Optional.of(
              "the header has %s as field %d, but in %s it is field %d"
                  .formatted(
                      BadInputException.quote(fields.text(i)), i + 1, table.name(), home + 1));
        }
      }
    }
    return Optional.empty();
  }

  /** Of the header just parsed: how many of its names are those of the table's fields. */
  long knownNames() {
    return IntStream.range(0, width)
        .filter(i -> Arrays.stream(schema).anyMatch(field -> isNameOf(field, fields.text(i))))
        .count();
  }

  private static boolean isNameOf(Field field, String name) {
    String key = letters(name);
    return key.equals(letters(field.label())) || key.equals(letters(field.column().name()));
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
  }
}
