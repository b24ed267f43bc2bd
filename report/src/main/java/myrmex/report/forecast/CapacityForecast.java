package myrmex.report.forecast;

import myrmex.queue.forecast.CapacityOutlook;
import myrmex.queue.forecast.NearTerm;
import myrmex.queue.load.Capacity;
import myrmex.report.ConsoleTable;
import myrmex.report.Section;
import org.jspecify.annotations.Nullable;

/**
 * When a cluster's capacity is likely to run out.
 *
 * @param cores those that it has
 * @param nearTerm null unless its running cores were forecast
 */
public record CapacityForecast(
    long cores, Capacity.Basis basis, CapacityOutlook outlook, @Nullable NearTerm nearTerm) {
  public void describe(ConsoleTable table) {
    CapacityWords words = new CapacityWords(this);
    table
        .row("capacity", words.capacity())
        .row("  outlook", words.verdict())
        .row("  near term", nearTerm == null ? null : CapacityWords.of(nearTerm));
  }

  /** Adds its findings, a note on the method, and a chart if the log has two weeks. */
  public Section addTo(Section section) {
    return CapacityChapter.addTo(section, this);
  }
}
