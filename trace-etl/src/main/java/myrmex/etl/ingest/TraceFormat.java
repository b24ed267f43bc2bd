package myrmex.etl.ingest;

import myrmex.etl.format.FormatReader;
import myrmex.etl.format.google2011.Google2011Reader;
import myrmex.etl.format.google2019.Google2019Reader;
import myrmex.etl.format.pbs.PbsReader;
import myrmex.etl.format.series.SeriesOptions;
import myrmex.etl.format.series.SeriesReader;
import myrmex.etl.format.swf.SwfReader;

/** The kinds of log that Myrmex reads and generates. */
public enum TraceFormat {
  /** Google's cluster trace of May 2011. */
  GOOGLE_2011("google-2011"),
  /** Google's cluster trace of May 2019. */
  GOOGLE_2019("google-2019"),
  /** The accounting logs of PBS Professional, OpenPBS and Torque. */
  PBS("pbs"),
  /** The Standard Workload Format. */
  SWF("swf"),
  /** CSV with a row for each thing and time. */
  SERIES("series");

  private final String label;

  TraceFormat(String label) {
    this.label = label;
  }

  FormatReader reader() {
    return reader(SeriesOptions.NONE);
  }

  /** The options do not matter to a parser, which has them in its layout. */
  FormatReader reader(SeriesOptions options) {
    return switch (this) {
      case GOOGLE_2011 -> new Google2011Reader();
      case GOOGLE_2019 -> new Google2019Reader();
      case PBS -> new PbsReader();
      case SWF -> new SwfReader();
      case SERIES -> new SeriesReader(options);
    };
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return label;
  }
}
