package myrmex.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

/** The texts have the shape of what YARN's application master and node manager report. */
class TaskFailureTest {
  private static final String APPLICATION = "application_1700000000000_0042";
  private static final String CONTAINER_END =
      """

      [2026-01-05 10:15:02.311]Container killed by the ApplicationMaster.
      [2026-01-05 10:15:02.340]Container exited with a non-zero exit code 143.
      """;

  @Test
  void badInputKeepsBothItsLinesAndDropsItsOwnCause() {
    TaskFailure failure =
        TaskFailure.parse(
            """
            Error: java.io.IOException: myrmex.core.BadInputException: a.gz is cut off.
            Fetch it again.
            \tat myrmex.etl.text.Lines.next(Lines.java:62)
            Caused by: java.io.EOFException
            \t... 9 more
            """
                + CONTAINER_END);

    assertThatThrownBy(() -> failure.rethrow("parse"))
        .isInstanceOf(BadInputException.class)
        .hasMessage("a.gz is cut off.\nFetch it again.");
  }

  @Test
  void anyOtherFailureIsItsRootCause() {
    TaskFailure failure =
        TaskFailure.parse(
            """
            Error: java.lang.RuntimeException: the spill failed
            \tat org.apache.hadoop.mapred.MapTask.run(MapTask.java:348)
            Caused by: java.io.UncheckedIOException: while writing
            \t... 7 more
            Caused by: java.io.IOException: No space left on device
            \t... 11 more
            """);

    assertThatThrownBy(() -> failure.onYarn(APPLICATION).rethrow("parse"))
        .isInstanceOf(IOException.class)
        .hasMessage(
            "the job \"parse\" failed: No space left on device."
                + " For more, run yarn logs -applicationId "
                + APPLICATION);
  }

  @Test
  void anExceptionKeepsATypeThatSaysSomething() {
    assertThat(TaskFailure.parse("Error: java.lang.ArithmeticException: / by zero\n\tat a.B.c()"))
        .isEqualTo(new TaskFailure(false, "java.lang.ArithmeticException: / by zero"));
  }

  @Test
  void aFullHeapNamesTheSettings() {
    assertThat(
            TaskFailure.parse("Error: Java heap space" + CONTAINER_END).onYarn(APPLICATION).cause())
        .isEqualTo("Java heap space. Raise mapreduce.map.memory.mb or mapreduce.reduce.memory.mb.");
  }

  @Test
  void aContainerOverItsLimitIsReportedWithoutTheProcessDump() {
    TaskFailure failure =
        TaskFailure.parse(
            """
            [2026-01-05 10:15:02.101]Container [pid=7,containerID=container_1] is running 4096B \
            beyond the 'PHYSICAL' memory limit. Killing container.
            Dump of the process-tree for container_1 :
            \t|- PID PPID PGRPID SESSID CMD_NAME
            """);

    assertThat(failure.onYarn(APPLICATION).cause())
        .startsWith("Container [pid=7")
        .endsWith(
            "Killing container. Raise mapreduce.map.memory.mb or mapreduce.reduce.memory.mb.");
  }
}
