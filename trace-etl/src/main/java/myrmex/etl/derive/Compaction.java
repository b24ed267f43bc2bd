package myrmex.etl.derive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesRows;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.RowSpan;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Gives each derived table one file for each period, or for each period and partition. */
final class Compaction {
  /** An append may always merge so many rows, and otherwise a multiple of those that it adds. */
  private static final long ROWS_ALWAYS_MERGED = 4_000_000;

  private static final long MERGED_PER_ADDED_ROW = 16;
  private static final long MOST_COPIED_BYTES = 256L << 20;

  private record Group(String table, long period, Map<String, String> footer) {}

  private final Dataset tables;
  private final Path scratch;
  private final long mostRows;
  private int merged;

  /** The new files lie below {@code scratch}. */
  Compaction(Dataset tables, Path scratch, long addedRows) throws IOException {
    this.tables = tables;
    this.scratch = scratch.getFileSystem(tables.conf()).makeQualified(scratch);
    this.mostRows = Math.max(ROWS_ALWAYS_MERGED, MERGED_PER_ADDED_ROW * addedRows);
  }

  /** Whether two periods with these files are small enough to become one. */
  boolean isWorthMerging(List<TableFile> files) {
    return files.stream().mapToLong(TableFile::rows).sum() <= mostRows;
  }

  /** Moves the new files into the dataset, and returns all in order of table and period. */
  List<TableFile> place(
      List<TableFile> files, boolean merge, LongUnaryOperator periodHolding, Consumer<Path> kept)
      throws IOException {
    Map<Group, List<TableFile>> groups = new LinkedHashMap<>();
    for (TableFile file :
        files.stream()
            .sorted(Comparator.comparing(TableFile::table).thenComparingLong(Periods::of))
            .toList()) {
      Map<String, String> footer = new TreeMap<>(file.footer());
      footer.remove(Periods.FOOTER_KEY);
      Group group = new Group(file.table(), periodHolding.applyAsLong(Periods.of(file)), footer);
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(file);
    }
    Map<String, Integer> lastNumber = new HashMap<>();
    for (TableFile file : files) {
      if (!isNew(file)) {
        lastNumber.merge(file.table(), Dataset.numberOf(file.path()), Math::max);
      }
    }
    List<TableFile> placed = new ArrayList<>();
    for (List<TableFile> group : groups.values()) {
      TableFile first = group.get(0);
      boolean joined = merge && group.size() > 1 && (isCurves(first) || fitsOneFile(group));
      for (TableFile file : joined ? List.of(merged(group)) : group) {
        if (isNew(file)) {
          // Names sort in order of time, for readers that have no manifest.
          int number =
              joined && !isNew(first)
                  ? Dataset.numberOf(first.path())
                  : lastNumber.merge(first.table(), 0, (last, unused) -> last + 1);
          Path target = tables.fileOf(first.table(), number);
          tables.take(file.path(), target, true);
          placed.add(file.movedTo(target));
        } else {
          kept.accept(file.path());
          placed.add(file);
        }
      }
    }
    return placed;
  }

  private boolean isNew(TableFile file) {
    return file.path().toUri().getPath().startsWith(scratch.toUri().getPath() + "/");
  }

  private static boolean isCurves(TableFile file) {
    return file.footer().containsKey(CurveTable.PARTITION_KEY);
  }

  private static boolean fitsOneFile(List<TableFile> files) {
    return files.stream().mapToLong(TableFile::bytes).sum() <= MOST_COPIED_BYTES;
  }

  private TableFile merged(List<TableFile> files) throws IOException {
    Configuration conf = tables.conf();
    Path target = new Path(scratch, "merged/" + Dataset.fileName(merged++));
    Map<String, String> footer = files.get(0).footer();
    List<TableFile> filled = files.stream().filter(file -> file.rows() > 0).toList();
    if (!isCurves(files.get(0)) || filled.size() <= 1) {
      return TableFile.merge(conf, files, target, footer);
    }
    List<String> columns = files.get(0).columns();
    List<String> metrics =
        columns.subList(columns.indexOf("time") + 1, columns.size() - SeriesGrid.LABELS.size());
    List<RowSpan> spans = filled.stream().map(TableFile::rowSpan).toList();
    try (SeriesRows rows = new SeriesRows(conf, spans, columns, TimeRange.ALL);
        TableWriter out = new TableWriter(conf, target, new SeriesGrid(0, 0, metrics).table())) {
      out.addToFooter(footer);
      for (Row row; (row = rows.next()) != null; ) {
        out.write(row);
      }
    }
    return TableFile.read(conf, target);
  }
}
