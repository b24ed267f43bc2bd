package myrmex.etl.format.google2011;

import java.util.Locale;
import myrmex.etl.format.google.GoogleGenerator;
import myrmex.etl.format.google.GoogleLines;

/** The synthetic workload in the files of the 2011 trace. */
final class Google2011Generator extends GoogleGenerator {
  Google2011Generator(long rows, long seed) {
    super(rows, seed);
  }

  @Override
  protected String nameOf(Sharded table) {
    return switch (table) {
      case JOBS -> "job_events";
      case TASKS -> "task_events";
      case USAGE -> "task_usage";
    };
  }

  @Override
  protected String pathOf(String table, int shard, int count) {
    return String.format(Locale.ROOT, "%s/part-%05d-of-%05d.csv.gz", table, shard, count);
  }

  @Override
  protected GoogleLines linesInto(Sink sink) {
    return new Google2011Lines(this, sink);
  }
}
