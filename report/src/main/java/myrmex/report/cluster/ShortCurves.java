package myrmex.report.cluster;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.report.ConsoleTable;

/**
 * The curves that a stage left out as too short.
 *
 * @param first the first few of their names
 */
public record ShortCurves(long count, List<String> first) {
  /** Adds a row, if there are any. */
  public void describe(ConsoleTable table) {
    if (count > 0) {
      String names = first.stream().map(BadInputException::quote).collect(Collectors.joining(", "));
      String others = count > first.size() ? ", and the others in too_short/" : "";
      table.row("too short", String.format(Locale.ROOT, "%,d: %s%s", count, names, others));
    }
  }
}
