package myrmex.etl;

/** The kinds of log that Myrmex reads and generates. */
public enum TraceFormat {
  /** Google's cluster trace of May 2011. */
  GOOGLE_2011("google-2011");

  private final String label;

  TraceFormat(String label) {
    this.label = label;
  }

  FormatReader reader() {
    return switch (this) {
      case GOOGLE_2011 -> new Google2011Reader();
    };
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return label;
  }
}
