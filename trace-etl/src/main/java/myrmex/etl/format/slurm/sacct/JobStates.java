package myrmex.etl.format.slurm.sacct;

import java.util.Set;

/** What Slurm's job states mean for the common tables. */
public final class JobStates {
  private static final Set<String> WAITING =
      Set.of("PENDING", "REQUEUE_HOLD", "REQUEUE_FED", "RESV_DEL_HOLD");
  private static final Set<String> RUNNING =
      Set.of(
          "RUNNING",
          "SUSPENDED",
          "COMPLETING",
          "CONFIGURING",
          "SIGNALING",
          "STAGE_OUT",
          "STOPPED",
          "RESIZING");

  private JobStates() {}

  static boolean waits(String state) {
    return WAITING.contains(state);
  }

  public static boolean runs(String state) {
    return RUNNING.contains(state);
  }

  /** Whether a job can get this state without having run. */
  static boolean canEndAWait(String state) {
    return state.equals("CANCELLED") || state.equals("DEADLINE") || isRevoked(state);
  }

  /** In a federation, the copy of a job that another cluster ran. */
  public static boolean isRevoked(String state) {
    return state.equals("REVOKED");
  }

  /** Whether Slurm may put a job that ended so back in the queue. */
  public static boolean mayRequeue(String state) {
    return switch (state) {
      case "REQUEUED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL" -> true;
      default -> false;
    };
  }

  public static String outcome(String state, boolean requeued) {
    return switch (requeued ? "REQUEUED" : state) {
      case "COMPLETED" -> "finish";
      case "FAILED", "NODE_FAIL", "BOOT_FAIL", "LAUNCH_FAILED" -> "fail";
      case "TIMEOUT" -> "timeout";
      case "CANCELLED", "OUT_OF_MEMORY", "PREEMPTED", "DEADLINE" -> "kill";
      case "REQUEUED" -> "rerun";
      default -> "unknown";
    };
  }

  /** Empty if the state tells none. */
  public static String cause(String state) {
    return switch (state) {
      case "OUT_OF_MEMORY" -> "memory";
      case "NODE_FAIL", "BOOT_FAIL" -> "node";
      case "CANCELLED" -> "cancelled";
      case "PREEMPTED" -> "preempted";
      default -> "";
    };
  }
}
