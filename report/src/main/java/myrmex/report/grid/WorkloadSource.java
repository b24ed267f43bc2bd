package myrmex.report.grid;

import myrmex.report.ConsoleTable;
import org.jspecify.annotations.Nullable;

/**
 * What {@code grid compete} and {@code grid discover} add to their summaries.
 *
 * @param negativesAsZero how many run times and sizes of a workflow's file were taken as zero; null
 *     without a file
 */
public record WorkloadSource(@Nullable Integer negativesAsZero, boolean synthetic)
    implements GridResult.Details {
  @Override
  public void describe(ConsoleTable table) {
    if (negativesAsZero != null && negativesAsZero > 0) {
      table.row("negatives taken as zero", negativesAsZero);
    }
    table.synthetic(synthetic);
  }
}
