package myrmex.etl;

/** What can happen to a task, in the order of the 2011 trace's codes. */
enum TaskEventType {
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

  static TaskEventType ofCode(int code) {
    return BY_CODE[code];
  }
}
