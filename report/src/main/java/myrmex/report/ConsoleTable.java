package myrmex.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The two columns that a command prints when it ends. */
public final class ConsoleTable {
  private record Row(String label, String value) {}

  private final List<Row> rows = new ArrayList<>();

  public static ConsoleTable of(Result result) {
    ConsoleTable table = new ConsoleTable();
    result.describe(table);
    return table;
  }

  /** Adds a row, unless the value is null. */
  public ConsoleTable row(String label, @Nullable String value) {
    if (value != null) {
      rows.add(new Row(label, value));
    }
    return this;
  }

  public ConsoleTable row(String label, long count) {
    return row(label, String.format(Locale.ROOT, "%,d", count));
  }

  /** Says so if the data is synthetic. */
  public ConsoleTable synthetic(boolean synthetic) {
    return synthetic ? row("data", "synthetic") : this;
  }

  void nest(String heading, Result stage) {
    row(heading, "");
    of(stage).rows.forEach(row -> row("  " + row.label(), row.value()));
  }

  public void print(PrintWriter out) {
    int width = rows.stream().mapToInt(row -> row.label().length()).max().orElse(0) + 2;
    for (Row row : rows) {
      String padding = " ".repeat(width - row.label().length());
      out.println((row.label() + padding + row.value()).stripTrailing());
    }
  }
}
