package myrmex.report;

/**
 * What a stage found, as a record. Its components are the keys of {@code summary.json}, in snake
 * case; see {@link SummaryFile}.
 */
public interface Result {
  /** The command that gave it, such as {@code thermal fit}. */
  String command();

  /** Adds the few figures that the console shows. */
  void describe(ConsoleTable table);
}
