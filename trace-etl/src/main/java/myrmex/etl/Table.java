package myrmex.etl;

import java.util.Arrays;
import java.util.List;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** The name and the columns of a stored table. */
record Table(String name, List<Column> columns) {
  int indexOf(String column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(column)) {
        return i;
      }
    }
    throw new IllegalArgumentException(name + " has no column " + column);
  }

  /** The same table with only these columns, in this order. */
  Table select(String... names) {
    return new Table(name, Arrays.stream(names).map(n -> columns.get(indexOf(n))).toList());
  }

  MessageType parquetSchema() {
    return new MessageType(name, columns.stream().<Type>map(Column::parquetType).toList());
  }
}
