package myrmex.etl.schema;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.table.RowSpan;
import org.apache.hadoop.conf.Configuration;

/**
 * The curves that one task reads: of one partition of a table, every {@code shares}th from number
 * {@code share} on.
 *
 * @param kind only curves of this kind; empty for all
 */
public record CurveSplit(
    List<RowSpan> files,
    int share,
    int shares,
    String kind,
    List<String> metrics,
    long stepSeconds,
    TimeRange range)
    implements Serializable {

  public CurveReader open(Configuration conf) throws IOException {
    return new CurveReader(conf, this);
  }

  /** Streams the curves. */
  public void scan(Configuration conf, Consumer<Curve> sink) throws IOException {
    try (CurveReader curves = open(conf)) {
      for (Curve curve; (curve = curves.next()) != null; ) {
        sink.accept(curve);
      }
    }
  }
}
