package myrmex.etl.mapreduce;

import java.util.Locale;

/** What a derived table leaves out or merges, as the summary reports it. */
public enum Count {
  JOBS_NEVER_RAN,
  JOBS_NOT_ENDED,
  STALE_STARTS,
  JOBS_WAITING,
  JOBS_WITHOUT_PROCESSORS,
  RERUNS_WITHOUT_USAGE,
  RUNS_WITH_FIRST_HOST_CPU_ONLY,
  UNFINISHED_LINES,
  ARRAY_PARENTS,
  REPEATED_RECORDS,
  PARTIAL_RECORDS,
  ALLOC_SET_EVENTS,
  ALLOC_SET_USAGE_ROWS,
  USAGE_ROWS_WITHOUT_TASK,
  REPEATED_SAMPLES,
  CORRECTED_SAMPLES,
  CONFLICTING_SAMPLES,
  MERGED_VALUES,
  HELD_VALUES,
  EMPTY_SLOTS,
  SERIES;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
