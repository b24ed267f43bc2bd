package myrmex.etl.table;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** The name and the columns of a stored table, and what each of its files says in its footer. */
public record Table(String name, List<Column> columns, Map<String, String> footer) {
  public Table(String name, List<Column> columns) {
    this(name, columns, Map.of());
  }

  public List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  public int indexOf(String column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(column)) {
        return i;
      }
    }
    throw new IllegalArgumentException(name + " has no column " + column);
  }

  /** The same table with only these columns, in this order. */
  public Table select(String... names) {
    return new Table(name, Arrays.stream(names).map(n -> columns.get(indexOf(n))).toList());
  }

  /** The same table with one more entry in the footer of its files. */
  public Table with(String key, String value) {
    Map<String, String> entries = new HashMap<>(footer);
    entries.put(key, value);
    return new Table(name, columns, entries);
  }

  MessageType parquetSchema() {
    return new MessageType(name, columns.stream().<Type>map(Column::parquetType).toList());
  }
}
