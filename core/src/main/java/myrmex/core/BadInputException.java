package myrmex.core;

/**
 * The user's input or usage is at fault. The message is all that the user sees, so it names the
 * file, the place and the fix in one or two lines.
 */
public class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_QUOTE = 40;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A fault on one line of a file, counted from 1. */
  public static BadInputException at(String file, long line, String problem) {
    return new BadInputException(file + " line " + line + ": " + problem);
  }

  /** Refuses a whole number outside a range, whose ends are allowed. */
  public static void requireWithin(String option, long value, long least, long most) {
    if (value < least || value > most) {
      throw new BadInputException(
          "%s is %d; it must be from %d to %d.".formatted(option, value, least, most));
    }
  }

  /** A piece of the user's text, made short and printable for a message. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + '"';
  }
}
