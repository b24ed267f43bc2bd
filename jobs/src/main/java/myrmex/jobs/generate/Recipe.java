package myrmex.jobs.generate;

import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.ingest.TraceFormat;
import myrmex.etl.synthetic.SyntheticTrace;
import org.apache.hadoop.conf.Configuration;

/** All that decides the bytes of a synthetic trace. */
record Recipe(TraceFormat format, long rows, long seed) {
  private static final String FORMAT = "myrmex.generate.format";
  private static final String ROWS = "myrmex.generate.rows";
  private static final String SEED = "myrmex.generate.seed";

  static Recipe from(Configuration conf) {
    return new Recipe(
        TraceFormat.valueOf(conf.get(FORMAT)), conf.getLong(ROWS, 0), conf.getLong(SEED, 0));
  }

  void storeIn(Configuration conf) {
    conf.set(FORMAT, format.name());
    conf.setLong(ROWS, rows);
    conf.setLong(SEED, seed);
  }

  SyntheticTrace trace() {
    return SyntheticTrace.of(format, rows, seed);
  }

  Map<String, Object> settings() {
    return new TreeMap<>(Map.of("format", format.toString(), "rows", rows, "seed", seed));
  }
}
