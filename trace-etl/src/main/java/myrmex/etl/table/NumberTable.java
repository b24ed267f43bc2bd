package myrmex.etl.table;

import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.required;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A Parquet table of numbers, whose columns are only known at run time. */
public final class NumberTable {
  private final Table table;

  public NumberTable(String name, List<String> columns) {
    this.table = new Table(name, columns.stream().map(column -> required(column, DOUBLE)).toList());
  }

  public String name() {
    return table.name();
  }

  /** The file of this number. */
  public Path fileIn(Dataset tables, int part) {
    return tables.fileOf(name(), part);
  }

  public void write(Configuration conf, Path file, List<double[]> rows) throws IOException {
    Row row = new Row(table);
    try (TableWriter writer = new TableWriter(conf, file, table)) {
      for (double[] cells : rows) {
        for (int column = 0; column < cells.length; column++) {
          row.setDoubleOrNull(column, cells[column]);
        }
        writer.write(row);
      }
    }
  }

  /** Streams one file. The array is filled again for each row. */
  public void read(Configuration conf, Path file, Consumer<double[]> sink) throws IOException {
    Row row = new Row(table);
    double[] cells = new double[table.columns().size()];
    try (TableReader reader = new TableReader(conf, file, table.columnNames())) {
      while (reader.next(row)) {
        Arrays.setAll(cells, row::getDouble);
        sink.accept(cells);
      }
    }
  }
}
