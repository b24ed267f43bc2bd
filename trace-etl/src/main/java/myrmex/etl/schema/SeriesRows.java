package myrmex.etl.schema;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.TimeRange;
import myrmex.etl.table.Row;
import myrmex.etl.table.RowSpan;
import myrmex.etl.table.TableReader;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Streams the rows of one partition of a table of curves, with each curve's rows together. Its
 * files follow each other in time, and each is sorted by kind and name.
 */
public final class SeriesRows implements Closeable {
  private static final int NAME = 0;
  private static final int KIND = 1;

  private final List<TableReader> files = new ArrayList<>();

  /** The next row of each file, or null at its end. */
  private final @Nullable Row[] heads;

  private int current = -1;

  /** The columns start with {@code series} and {@code kind}. */
  public SeriesRows(Configuration conf, List<RowSpan> spans, List<String> columns, TimeRange range)
      throws IOException {
    heads = new Row[spans.size()];
    try {
      for (int i = 0; i < heads.length; i++) {
        files.add(new TableReader(conf, spans.get(i), columns, range));
        Row head = new Row(columns.size());
        heads[i] = files.get(i).next(head) ? head : null;
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The next row, which is valid until the next call; null at the end. */
  public @Nullable Row next() {
    Row row = current < 0 ? null : heads[current];
    if (row != null) {
      Binary name = row.getText(NAME);
      Binary kind = row.getText(KIND);
      if (!files.get(current).next(row)) {
        heads[current] = null;
      } else if (name.equals(row.getText(NAME)) && kind.equals(row.getText(KIND))) {
        return row;
      }
    }
    Row least = null;
    for (int i = 0; i < heads.length; i++) {
      Row head = heads[i];
      if (head != null && (least == null || compare(head, least) < 0)) {
        least = head;
        current = i;
      }
    }
    return least;
  }

  private static int compare(Row a, Row b) {
    int order = Binary.lexicographicCompare(a.getText(KIND), b.getText(KIND));
    return order != 0 ? order : Binary.lexicographicCompare(a.getText(NAME), b.getText(NAME));
  }

  float progress() {
    return (float) files.stream().mapToDouble(TableReader::progress).average().orElse(1);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(Closeable[]::new));
  }
}
