package myrmex.etl.ingest;

import myrmex.etl.schema.LineCounts;

/**
 * How many bad lines an ingest puts up with: the larger of a share and a count.
 *
 * @param share of the lines that hold data, from 0 to 1
 * @param lines a count that is allowed however small the input is
 */
public record RejectionLimit(double share, long lines) {
  /** Allows a few stray lines in a small file, but no input that is largely unreadable. */
  public static final RejectionLimit DEFAULT = new RejectionLimit(0.05, 10);

  /** A file that is mostly bad is misread, however many others are good. A share alone is exact. */
  boolean allowsInOneFile(LineCounts counts) {
    return lines == 0 || counts.rejected() <= counts.rows();
  }

  boolean allows(LineCounts counts) {
    return counts.rejected() <= lines
        || (double) counts.rejected() / (counts.rows() + counts.rejected()) <= share;
  }
}
