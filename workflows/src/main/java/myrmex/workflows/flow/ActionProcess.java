package myrmex.workflows.flow;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/** The process of a Java action, which is stopped when its runner is. */
record ActionProcess(Process process) {
  /** How long an action has to exit after SIGTERM. A stage uses it to kill its job on YARN. */
  static final long GRACE_MILLIS = 30_000;

  /**
   * Before file systems close, so that the run's folder stays locked until its actions have exited.
   */
  private static final int PRIORITY = FileSystem.SHUTDOWN_HOOK_PRIORITY + 10;

  /**
   * The exit code. After Ctrl-C or SIGTERM this never returns, or the runner would take the stopped
   * action for a failed one and follow its error transition.
   */
  int await() throws InterruptedException {
    ShutdownHookManager hooks = ShutdownHookManager.get();
    Runnable hook = this::stop;
    try {
      hooks.addShutdownHook(hook, PRIORITY, 2 * GRACE_MILLIS, MILLISECONDS);
      return process.waitFor();
    } catch (InterruptedException e) {
      stop();
      throw e;
    } finally {
      try {
        hooks.removeShutdownHook(hook);
      } catch (IllegalStateException ending) {
        new CountDownLatch(1).await();
      }
    }
  }

  private void stop() {
    process.toHandle().destroy(); // Process.destroy would also close its output before it is read.
    try {
      if (!process.waitFor(GRACE_MILLIS, MILLISECONDS)) {
        process.destroyForcibly().waitFor();
      }
    } catch (InterruptedException e) {
      process.destroyForcibly();
      Thread.currentThread().interrupt();
    }
  }
}
