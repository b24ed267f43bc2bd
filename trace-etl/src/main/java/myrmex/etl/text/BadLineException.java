package myrmex.etl.text;

import myrmex.core.BadInputException;

/** Ends the parsing of a line. The message is the reason for which it is rejected. */
public final class BadLineException extends Exception {
  private static final long serialVersionUID = 1L;

  public BadLineException(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  /** A reason such as {@code start is "x"; it must be a time}. */
  public static BadLineException of(String field, String value, String rule) {
    return new BadLineException(
        field + " is " + BadInputException.quote(value) + "; it must be " + rule);
  }

  public LineParser.Rejected verdict() {
    return new LineParser.Rejected(String.valueOf(getMessage()));
  }
}
