package myrmex.colony.estate;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import myrmex.core.CsvOutput;
import myrmex.core.TextTable;

/** The kinds of cell that the tables of hosts, VMs and placements share. */
final class Cells {
  /** The most rows of each of those tables. */
  static final int MOST_ROWS = 1_000_000;

  private Cells() {}

  /** Refuses a row that comes after as many as are allowed. */
  static void requireRoom(TextTable.Row row, int earlierRows) {
    if (earlierRows >= MOST_ROWS) {
      throw row.fault(
          String.format(
              Locale.ROOT, "there are over %,d rows; plan a part of the estate.", MOST_ROWS));
    }
  }

  /** Without the mark that keeps it text in a spreadsheet. */
  static Optional<String> name(TextTable.Row row, String column) {
    return row.text(column).map(CsvOutput::unmarked);
  }

  static String requiredName(TextTable.Row row, String column) {
    return name(row, column).orElseThrow(() -> row.fault(column + " is empty."));
  }

  static int whole(TextTable.Row row, String column, int least) {
    double value = row.number(column);
    if (value < least || value > 1e9 || value != Math.rint(value)) {
      throw row.outOfRange(column, "a whole number from " + least + " to 1000000000");
    }
    return (int) value;
  }

  /** A size or a capacity. */
  static double amount(TextTable.Row row, String column) {
    double value = row.notNegative(column);
    if (value > 1e30 || (value > 0 && value < 1e-30)) {
      throw row.outOfRange(column, "0, or from 1e-30 to 1e30");
    }
    return value;
  }

  /** The first of these columns that the table has. */
  static Optional<String> firstOf(TextTable table, List<String> columns) {
    return columns.stream().filter(table.columns()::contains).findFirst();
  }
}
