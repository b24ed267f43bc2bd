package myrmex.etl.derive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.TimeRange;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableReader;
import org.apache.hadoop.conf.Configuration;

/** How the files of a raw table differ from those that the last ingest left. */
public record RawChanges(Configuration conf, List<TableFile> earlier, List<TableFile> now) {
  public static RawChanges of(Derivation derivation, String table) throws IOException {
    Dataset tables = derivation.tables();
    return new RawChanges(
        tables.conf(), derivation.checkpoints().earlierRaw(table), tables.files(table));
  }

  /** How many files at the start are as they were. */
  public int unchangedPrefix() {
    int same = 0;
    while (same < Math.min(earlier.size(), now.size())
        && earlier.get(same).footer().equals(now.get(same).footer())) {
      same++;
    }
    return same;
  }

  /** The files that are new, or have grown. */
  public List<TableFile> added() {
    return without(now, earlier);
  }

  private static List<TableFile> without(List<TableFile> files, List<TableFile> others) {
    Set<Map<String, String>> footers =
        others.stream().map(TableFile::footer).collect(Collectors.toSet());
    return files.stream().filter(file -> !footers.contains(file.footer())).toList();
  }

  /**
   * The least value of a column of integers, among the rows that have come, gone or changed; {@link
   * Long#MAX_VALUE} if there is no such row.
   */
  public long leastChanged(String column) throws IOException {
    List<TableFile> gone = new ArrayList<>(without(earlier, now));
    long least = Long.MAX_VALUE;
    for (TableFile file : added()) {
      Optional<TableFile> shorter =
          gone.stream()
              .filter(
                  old -> old.source().equals(file.source()) && old.columns().equals(file.columns()))
              .findFirst();
      shorter.ifPresent(gone::remove);
      least =
          Math.min(
              least,
              shorter.isPresent()
                  ? leastDiffering(shorter.get(), file, column)
                  : least(file, column));
    }
    for (TableFile file : gone) {
      least = Math.min(least, least(file, column));
    }
    return least;
  }

  private long least(TableFile file, String column) throws IOException {
    long least = Long.MAX_VALUE;
    Row row = new Row(1);
    try (TableReader rows = new TableReader(conf, file.rowSpan(), List.of(column), TimeRange.ALL)) {
      while (rows.next(row)) {
        least = Math.min(least, row.getLong(0));
      }
    }
    return least;
  }

  /** An old row changes if its line was cut short, or is read with other options. */
  private long leastDiffering(TableFile old, TableFile grown, String name) throws IOException {
    List<String> columns = grown.columns();
    int column = columns.indexOf(name);
    long least = Long.MAX_VALUE;
    Row before = new Row(columns.size());
    Row after = new Row(columns.size());
    try (TableReader oldRows = new TableReader(conf, old.rowSpan(), columns, TimeRange.ALL);
        TableReader newRows = new TableReader(conf, grown.rowSpan(), columns, TimeRange.ALL)) {
      while (true) {
        boolean was = oldRows.next(before);
        boolean is = newRows.next(after);
        if (!was && !is) {
          return least;
        }
        if (!was || !is || !areEqual(before, after, columns.size())) {
          least = Math.min(least, was ? before.getLong(column) : Long.MAX_VALUE);
          least = Math.min(least, is ? after.getLong(column) : Long.MAX_VALUE);
        }
      }
    }
  }

  private static boolean areEqual(Row a, Row b, int width) {
    for (int i = 0; i < width; i++) {
      if (a.isNull(i) != b.isNull(i)
          || a.getLong(i) != b.getLong(i)
          || !a.getText(i).equals(b.getText(i))) {
        return false;
      }
    }
    return true;
  }
}
