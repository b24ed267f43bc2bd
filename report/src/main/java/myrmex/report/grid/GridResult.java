package myrmex.report.grid;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;

/**
 * The result of a {@code grid} command. The keys of both parts lie side by side in the summary, and
 * each part is read back as a record of its own.
 */
public record GridResult(@JsonUnwrapped StudySummary study, @JsonUnwrapped Details details)
    implements Result {
  /** What only one command reports. */
  public interface Details {
    void describe(ConsoleTable table);
  }

  @Override
  public String command() {
    return study.command();
  }

  @Override
  public void describe(ConsoleTable table) {
    details.describe(table);
    study.describe(table);
  }
}
