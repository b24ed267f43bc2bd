package myrmex.jobs.generate;

import java.io.Serializable;
import myrmex.core.BadInputException;
import myrmex.etl.ingest.TraceFormat;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.synthetic.SyntheticTrace;

/** All that decides the bytes of a synthetic trace. */
record TraceSpec(TraceFormat format, long rows, long seed) implements Serializable {
  TraceSpec {
    BadInputException.requireWithin("--rows", rows, 1, generatorOf(format).mostRows());
  }

  SyntheticTrace trace() {
    return generatorOf(format).trace(rows, seed);
  }

  private static Generator generatorOf(TraceFormat format) {
    return format
        .reader()
        .generator()
        .orElseThrow(
            () ->
                new BadInputException(
                    "generate cannot write " + format + "; give another --format."));
  }
}
