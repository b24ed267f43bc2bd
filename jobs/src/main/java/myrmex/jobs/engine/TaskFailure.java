package myrmex.jobs.engine;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Why a task failed, read from the text of its stack trace: that is all that reaches the driver
 * from a container.
 */
record TaskFailure(boolean badInput, String cause) {
  private static final String BAD_INPUT = BadInputException.class.getName() + ": ";
  private static final String CAUSED_BY = "Caused by: ";

  /** Stack frames, and what a node manager adds about the container afterwards. */
  private static final Pattern AFTER_MESSAGE =
      Pattern.compile(
          "\\s+(at |\\.\\.\\. ).*|Dump of the process-tree.*"
              + "|(\\[[^]]*])?Container (killed|exited) .*");

  private static final Pattern PREAMBLE =
      Pattern.compile("^(\\[[-0-9 :.]+])?(Error: )?(java\\.(io\\.IO|lang\\.)Exception: )*");
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("Java heap space|GC overhead limit|memory limit");

  static TaskFailure parse(String diagnostics) {
    int badInput = diagnostics.indexOf(BAD_INPUT);
    if (badInput >= 0) {
      return new TaskFailure(true, message(diagnostics.substring(badInput + BAD_INPUT.length())));
    }
    int root = diagnostics.lastIndexOf(CAUSED_BY);
    String trace = root < 0 ? diagnostics : diagnostics.substring(root + CAUSED_BY.length());
    return new TaskFailure(false, PREAMBLE.matcher(message(trace)).replaceFirst(""));
  }

  /** The first line, and the second if the message goes on. */
  private static String message(String trace) {
    List<String> lines = trace.lines().filter(line -> !line.isBlank()).limit(2).toList();
    return lines.size() == 2 && AFTER_MESSAGE.matcher(lines.get(1)).matches()
        ? lines.get(0)
        : String.join("\n", lines);
  }

  /** This failure, with what a user of a cluster can do next. */
  TaskFailure onYarn(String application) {
    String advice =
        OUT_OF_MEMORY.matcher(cause).find()
            ? "Raise mapreduce.map.memory.mb or mapreduce.reduce.memory.mb."
            : "For more, run yarn logs -applicationId " + application;
    String sentence = cause.strip().replace('\n', ' ');
    return new TaskFailure(badInput, sentence + (sentence.endsWith(".") ? " " : ". ") + advice);
  }

  /** Throws what a task of this process threw, in the form that a cluster's would have. */
  static void rethrowLocal(Throwable thrown, String jobName) throws IOException {
    OutOfMemoryError outOfMemory = ExceptionUtils.throwableOfType(thrown, OutOfMemoryError.class);
    if (outOfMemory != null) {
      throw outOfMemory; // Tasks share this process's heap, so the same remedy applies.
    }
    parse(ExceptionUtils.getStackTrace(thrown)).rethrow(jobName);
  }

  void rethrow(String jobName) throws IOException {
    if (badInput) {
      throw new BadInputException(cause);
    }
    throw new IOException("the job \"" + jobName + "\" failed: " + cause);
  }
}
