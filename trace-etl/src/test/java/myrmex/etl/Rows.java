package myrmex.etl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.etl.format.google2011.Google2011Parser;
import myrmex.etl.format.google2011.Google2011Table;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableReader;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Rows as lists of Java values, for assertions. */
public final class Rows {
  private Rows() {}

  /** The line's row, or else its verdict. */
  public static Object parse(LineParser parser, String line) {
    return parse(parser, line.getBytes(UTF_8));
  }

  public static Object parse(LineParser parser, byte[] line) {
    LineParser.Verdict verdict = parser.parse(line, line.length);
    return verdict instanceof LineParser.Parsed parsed ? parsed.row() : verdict;
  }

  public static LineParser parserOf(Google2011Table table) {
    return new Google2011Parser(table, table.fields().size());
  }

  public static List<Object> values(Table table, Row row) {
    return IntStream.range(0, table.columns().size())
        .mapToObj(i -> row.isNull(i) ? null : value(table.columns().get(i).kind(), row, i))
        .toList();
  }

  private static Object value(Column.Kind kind, Row row, int column) {
    return switch (kind) {
      case INT -> row.getInt(column);
      case LONG -> row.getLong(column);
      case DOUBLE -> row.getDouble(column);
      case BOOLEAN -> row.getBoolean(column);
      case TEXT -> row.getText(column).toStringUsingUTF8();
    };
  }

  /** One column of the row that a line gives. */
  public static Object value(LineParser parser, String line, String column) {
    return values(parser.table(), (Row) parse(parser, line)).get(parser.table().indexOf(column));
  }

  public static Row fill(Row row, List<Object> values) {
    row.clear();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value instanceof Double number) {
        row.setDouble(i, number);
      } else if (value instanceof Number number) {
        row.setLong(i, number.longValue());
      } else if (value instanceof Boolean flag) {
        row.setBoolean(i, flag);
      } else if (value != null) {
        row.setText(i, value.toString());
      }
    }
    return row;
  }

  /** What a clean line holds, by the JDK's own parsers. */
  public static List<Object> expected(Table table, String line) {
    String[] fields = line.split(",", -1);
    return IntStream.range(0, fields.length)
        .mapToObj(i -> fields[i].isEmpty() ? null : read(table.columns().get(i).kind(), fields[i]))
        .toList();
  }

  public static Object read(Column.Kind kind, String text) {
    return switch (kind) {
      case INT -> Integer.parseInt(text);
      case LONG -> Long.parseLong(text);
      case DOUBLE -> Double.parseDouble(text);
      case BOOLEAN -> text.equals("1");
      case TEXT -> text;
    };
  }

  public static List<List<Object>> readAll(Configuration conf, Path file, Table table)
      throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    Row row = new Row(table);
    try (TableReader reader = new TableReader(conf, file, table.columnNames())) {
      while (reader.next(row)) {
        rows.add(values(table, row));
      }
    }
    return rows;
  }
}
