package myrmex.etl.schema;

/** What can happen to a task, in the order of the 2011 trace's codes. */
public enum TaskEventType {
  SUBMIT,
  SCHEDULE,
  EVICT,
  FAIL,
  FINISH,
  KILL,
  LOST,
  UPDATE_PENDING,
  UPDATE_RUNNING;

  private static final TaskEventType[] BY_CODE = values();

  public static TaskEventType ofCode(int code) {
    return BY_CODE[code];
  }
}
