package myrmex.jobs.curves;

import myrmex.core.BadInputException;
import myrmex.jobs.stage.Stage;
import myrmex.report.Skipped;
import org.apache.hadoop.fs.Path;

/**
 * The input has no curves that a stage can use. Alone the stage then refuses, and in a chain it is
 * skipped.
 */
public final class NoCurvesException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;
  private final String advice;

  /** The reason is a clause, and the advice a sentence. */
  public NoCurvesException(String reason, String advice) {
    super(reason);
    this.reason = reason;
    this.advice = advice;
  }

  /** The stage as a command of its own, on this input. */
  static Stage refusing(Stage stage, Path input) {
    return workspace -> {
      try {
        return stage.run(workspace);
      } catch (NoCurvesException e) {
        throw new BadInputException(workspace.nameOf(input) + ": " + e.reason + ". " + e.advice, e);
      }
    };
  }

  /** The stage as one of a chain. */
  public static Stage skipping(Stage stage, String command) {
    return workspace -> {
      try {
        return stage.run(workspace);
      } catch (NoCurvesException e) {
        return new Skipped(command, e.reason);
      }
    };
  }
}
