package myrmex.etl.ingest;

import java.util.OptionalLong;
import myrmex.etl.format.ReadOptions;

/**
 * How a trace is read.
 *
 * @param stepSeconds of the {@code series} table; if empty, the data's own or 300
 * @param rawOnly whether to leave out the derived tables
 */
public record IngestSettings(
    TraceFormat format,
    RejectionLimit limit,
    OptionalLong stepSeconds,
    boolean rawOnly,
    ReadOptions series) {
  /** The defaults for a format. */
  public static IngestSettings of(TraceFormat format) {
    return new IngestSettings(
        format, RejectionLimit.DEFAULT, OptionalLong.empty(), false, ReadOptions.NONE);
  }
}
