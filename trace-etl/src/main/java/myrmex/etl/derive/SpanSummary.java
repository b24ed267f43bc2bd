package myrmex.etl.derive;

import it.unimi.dsi.fastutil.objects.Object2DoubleOpenHashMap;
import java.io.IOException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import myrmex.etl.derive.JobSpans.Activity;
import myrmex.etl.derive.JobSpans.Span;
import myrmex.etl.table.TableFile;
import org.apache.parquet.io.api.Binary;

/**
 * What some {@link JobSpans} amount to, so that an append need not read their files again.
 *
 * @param ends when runs ended
 * @param activity when jobs ran, or were about to
 * @param runs how many ended
 * @param latestS no span goes on after it
 * @param firstOfQueueS when the first span of each queue starts; that of no queue has an empty name
 */
record SpanSummary(
    LogCoverage ends,
    LogCoverage activity,
    long runs,
    double latestS,
    Set<Activity> activities,
    Map<String, Double> firstOfQueueS) {
  /** A log with so many runs, at such a rate, is not silent for a day by chance. */
  private static final long BUSY_RUNS = 200;

  private static final double BUSY_SECONDS_PER_RUN = 1800;

  /** Of so many ends, the first comes soon after the time from which a log has every job. */
  private static final long RUNS_THAT_SHOW_A_START = 20;

  static SpanSummary of(JobSpans spans, TableFile file) throws IOException {
    Builder summary = new Builder();
    spans.scan(file, span -> summary.add(span, spans.log()));
    return summary.build();
  }

  static SpanSummary of(Collection<SpanSummary> parts) {
    Builder summary = new Builder();
    parts.forEach(summary::add);
    return summary.build();
  }

  /**
   * The time for which the log shows the load. Outside the records of a busy log, it shows only the
   * few jobs that reach into them. A quiet log has no records while its jobs just run.
   */
  LogCoverage coverage(JobLog log) {
    LogCoverage records = log.records().orElse(ends);
    boolean busy = runs >= BUSY_RUNS && records.seconds() <= runs * BUSY_SECONDS_PER_RUN;
    LogCoverage.Builder covered = new LogCoverage.Builder();
    covered.add(records);
    if (log.complete() || !busy) {
      covered.add(activity);
    } else if (log.records().isEmpty()) {
      covered.add(activity.end());
    }
    if (log.complete()) {
      return covered.build(LogCoverage.LONGEST_HOLIDAY);
    }
    boolean showsItsStart = log.records().isEmpty() && runs >= RUNS_THAT_SHOW_A_START;
    return (showsItsStart ? log.files().missingBefore(ends.edges()[0]) : log.files())
        .correct(covered.build());
  }

  /** When the first span starts; infinite without one. */
  double firstS() {
    return firstOfQueueS.values().stream().min(Double::compare).orElse(Double.POSITIVE_INFINITY);
  }

  boolean showsWaits() {
    return activities.stream().anyMatch(kind -> kind != Activity.RUNS);
  }

  boolean showsHolds() {
    return activities.contains(Activity.WAITS_SINCE_ELIGIBLE);
  }

  private static final class Builder {
    private final LogCoverage.Builder ends = new LogCoverage.Builder();
    private final LogCoverage.Builder activity = new LogCoverage.Builder();
    private final Set<Activity> activities = EnumSet.noneOf(Activity.class);
    private final Object2DoubleOpenHashMap<Binary> firsts = new Object2DoubleOpenHashMap<>();
    private long runs;
    private double latest;

    void add(Span span, JobLog log) {
      boolean ran = span.activity() == Activity.RUNS;
      long from = (long) span.from();
      long to = (long) Math.ceil(span.to());
      if (ran && !span.open()) {
        ends.add(to);
        runs++;
      }
      // Where a job waits for long and none runs, the log more likely lacks those that did. And a
      // job that still waits may be eligible only after the log's end.
      if (ran || log.complete() || (!span.open() && to - from < LogCoverage.SHORTEST_SILENCE)) {
        activity.add(from, to);
      }
      activities.add(span.activity());
      firsts.mergeDouble(span.queue(), span.from(), Math::min);
      latest = Math.max(latest, Math.min(span.end(), Double.MAX_VALUE));
    }

    void add(SpanSummary part) {
      ends.add(part.ends);
      activity.add(part.activity);
      activities.addAll(part.activities);
      part.firstOfQueueS.forEach(
          (queue, first) -> firsts.mergeDouble(Binary.fromString(queue), first, Math::min));
      runs += part.runs;
      latest = Math.max(latest, part.latestS);
    }

    SpanSummary build() {
      Map<String, Double> byName = new TreeMap<>();
      firsts.forEach((queue, first) -> byName.put(queue.toStringUsingUTF8(), first));
      return new SpanSummary(ends.build(), activity.build(), runs, latest, activities, byName);
    }
  }
}
