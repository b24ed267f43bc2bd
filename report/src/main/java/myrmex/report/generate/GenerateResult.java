package myrmex.report.generate;

import java.util.List;
import java.util.Map;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Section;
import myrmex.report.Words;

/**
 * A synthetic log that was written.
 *
 * @param tables the rows of each raw table
 */
public record GenerateResult(
    List<String> inputs,
    Settings settings,
    long seed,
    boolean synthetic,
    long rows,
    Map<String, Long> tables)
    implements Result {
  public static final String COMMAND = "generate";

  /** The options that decide the files. */
  public record Settings(String format, long rows, long seed) {}

  public static GenerateResult of(Settings settings, Map<String, Long> tables) {
    return new GenerateResult(List.of(), settings, settings.seed(), true, settings.rows(), tables);
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    table.synthetic(synthetic);
    tables.forEach(table::row);
  }

  public Section chapter() {
    return new Section("The synthetic log")
        .say(
            "Myrmex made up %s of %s. No figure that comes from it describes a real system.",
            Words.count(rows, "row"), settings.format());
  }
}
