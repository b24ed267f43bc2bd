package myrmex.jobs.engine;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;

/**
 * Why a task failed, read from the text of its stack trace: that is all that reaches the driver
 * from a container.
 */
record TaskFailure(boolean badInput, String cause) {
  private static final String BAD_INPUT = BadInputException.class.getName() + ": ";
  private static final String CAUSED_BY = "Caused by: ";
  private static final Pattern FRAME = Pattern.compile("\\s+(at |\\.\\.\\. ).*");
  private static final Pattern EXCEPTION_NAMES =
      Pattern.compile("^(Error: )?(java\\.(io\\.IO|lang\\.)Exception: )*");

  static TaskFailure parse(String diagnostics) {
    int badInput = diagnostics.indexOf(BAD_INPUT);
    if (badInput >= 0) {
      return new TaskFailure(true, message(diagnostics.substring(badInput + BAD_INPUT.length())));
    }
    int root = diagnostics.lastIndexOf(CAUSED_BY);
    String trace = root < 0 ? diagnostics : diagnostics.substring(root + CAUSED_BY.length());
    return new TaskFailure(false, EXCEPTION_NAMES.matcher(message(trace)).replaceFirst(""));
  }

  private static String message(String trace) {
    return trace
        .lines()
        .takeWhile(line -> !FRAME.matcher(line).matches())
        .filter(line -> !line.isBlank())
        .limit(2)
        .collect(Collectors.joining("\n"));
  }

  void rethrow(String jobName) throws IOException {
    if (badInput) {
      throw new BadInputException(cause);
    }
    throw new IOException("the job \"" + jobName + "\" failed: " + cause);
  }
}
