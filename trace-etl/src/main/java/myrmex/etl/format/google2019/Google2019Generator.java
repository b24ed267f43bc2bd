package myrmex.etl.format.google2019;

import java.util.Locale;
import myrmex.etl.format.google.GoogleGenerator;
import myrmex.etl.format.google.GoogleLines;

/** The synthetic workload in the files of the 2019 trace. */
final class Google2019Generator extends GoogleGenerator {
  Google2019Generator(long rows, long seed) {
    super(rows, seed);
  }

  @Override
  protected String nameOf(Sharded table) {
    return switch (table) {
      case JOBS -> "collection_events";
      case TASKS -> "instance_events";
      case USAGE -> "instance_usage";
    };
  }

  @Override
  protected String pathOf(String table, int shard, int count) {
    return String.format(Locale.ROOT, "%s-%012d.json.gz", table, shard);
  }

  @Override
  protected GoogleLines linesInto(Sink sink) {
    return new Google2019Lines(this, sink);
  }
}
