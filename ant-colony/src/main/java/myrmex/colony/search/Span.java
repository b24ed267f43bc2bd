package myrmex.colony.search;

import java.util.Comparator;
import java.util.List;

/** When an island searched. The times are the wall clock's, since islands may be on many hosts. */
public interface Span {
  long startMillis();

  long endMillis();

  /** For how long, up to this moment, at least one island was searching. */
  static long busyMillisUntil(List<? extends Span> spans, long moment) {
    long busy = 0;
    long covered = Long.MIN_VALUE;
    for (Span span : spans.stream().sorted(Comparator.comparingLong(Span::startMillis)).toList()) {
      busy +=
          Math.max(0, Math.min(moment, span.endMillis()) - Math.max(covered, span.startMillis()));
      covered = Math.max(covered, span.endMillis());
    }
    return busy;
  }
}
