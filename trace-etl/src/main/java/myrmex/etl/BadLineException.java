package myrmex.etl;

import myrmex.core.BadInputException;

/** Ends the parsing of a line. The message is the reason for which it is rejected. */
final class BadLineException extends Exception {
  private static final long serialVersionUID = 1L;

  BadLineException(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  /** A reason such as {@code start is "x"; it must be a time}. */
  static BadLineException of(String field, String value, String rule) {
    return new BadLineException(
        field + " is " + BadInputException.quote(value) + "; it must be " + rule);
  }

  LineParser.Rejected verdict() {
    return new LineParser.Rejected(String.valueOf(getMessage()));
  }
}
