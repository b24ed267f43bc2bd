package myrmex.workflows.flow;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;

/**
 * The entry point of a Java action's process. It exits when its runner dies, so that a new runner
 * never overlaps with an action of a killed one.
 */
final class ActionMain {
  private static final int POLL_MILLIS = 50;

  private ActionMain() {}

  /** The arguments are the runner's process id, a main class, and that class's arguments. */
  public static void main(String[] args) throws IllegalAccessException {
    Thread watcher = new Thread(() -> exitWhenOrphaned(Long.parseLong(args[0])), "runner watcher");
    watcher.setDaemon(true);
    watcher.start();
    try {
      Class.forName(args[1])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      fail(
          "there is no class "
              + args[1]
              + " with a main method; put its jar in the application's lib folder.");
    } catch (InvocationTargetException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      cause.printStackTrace(System.out);
      fail(cause.toString().lines().findFirst().orElse(""));
    }
    System.exit(0);
  }

  private static void fail(String message) {
    System.out.println(message);
    System.exit(1);
  }

  private static void exitWhenOrphaned(long runner) {
    try {
      while (ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(-1L) == runner) {
        Thread.sleep(POLL_MILLIS);
      }
      new Thread(() -> System.exit(1)).start();
      Thread.sleep(ActionProcess.GRACE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(1);
  }
}
