package myrmex.etl.table;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/** Whole row groups of a Parquet file: all that a task must know to read a {@link TableFile}. */
public record RowSpan(Path path, long firstRow, long rows) implements Serializable {
  /** All rows of a file. */
  public static RowSpan of(Path path) {
    return new RowSpan(path, 0, Long.MAX_VALUE);
  }
}
