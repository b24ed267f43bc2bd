package myrmex.etl.ingest;

import java.util.Locale;
import java.util.function.Function;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.google2011.Google2011Reader;
import myrmex.etl.format.google2019.Google2019Reader;
import myrmex.etl.format.pbs.PbsReader;
import myrmex.etl.format.prometheus.PrometheusReader;
import myrmex.etl.format.series.SeriesReader;
import myrmex.etl.format.slurm.SlurmReader;
import myrmex.etl.format.swf.SwfReader;

/** The list of log formats. Nothing else outside a format's own package needs to know it. */
public enum TraceFormat {
  GOOGLE_2011(options -> new Google2011Reader()),
  GOOGLE_2019(options -> new Google2019Reader()),
  PBS(options -> new PbsReader()),
  SLURM(SlurmReader::new),
  SWF(options -> new SwfReader()),
  SERIES(SeriesReader::new),
  PROMETHEUS(PrometheusReader::new);

  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  private final Function<ReadOptions, FormatReader> readers;

  TraceFormat(Function<ReadOptions, FormatReader> readers) {
    this.readers = readers;
  }

  /** With the default options. */
  public FormatReader reader() {
    return reader(ReadOptions.NONE);
  }

  FormatReader reader(ReadOptions options) {
    return readers.apply(options);
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
