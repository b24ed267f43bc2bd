package myrmex.report.grid;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import myrmex.grid.qos.QosStudy;
import myrmex.report.ConsoleTable;

/** What {@code grid qos} adds to its summary. */
public record QosDetails(@JsonUnwrapped JobSource jobs, String levelsFrom)
    implements GridResult.Details {
  public static QosDetails of(QosStudy study, JobSource jobs) {
    return new QosDetails(
        jobs,
        study.recorded().isEmpty()
            ? "the seeded model"
            : "the trace; curves that are long enough: " + study.recorded().size());
  }

  @Override
  public void describe(ConsoleTable table) {
    jobs.describe(table);
    table.row("levels_from", levelsFrom);
  }
}
