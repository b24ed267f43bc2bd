package myrmex.report;

/**
 * The result of a stage that had nothing to work on.
 *
 * @param skipped the reason, as a clause
 */
public record Skipped(String command, String skipped) implements Result {
  @Override
  public void describe(ConsoleTable table) {
    table.row("skipped", skipped);
  }
}
