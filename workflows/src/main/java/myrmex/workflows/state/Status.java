package myrmex.workflows.state;

/** The status of a run or of one of its steps, as Oozie names it. The names are stored. */
public enum Status {
  /** Started, by a runner that may since have been killed. */
  RUNNING,
  /** Waiting for its nominal time or its data. */
  WAITING,
  /** An action or a decision that is done. */
  OK,
  /** An action whose last attempt failed. */
  ERROR,
  /** To be done again, after a failure. */
  PREP,
  /** A workflow or a coordinator that is done. */
  SUCCEEDED,
  /** A workflow that reached a kill node, or an action that this stopped. */
  KILLED,
  /** Its data did not come in time. */
  TIMEDOUT,
  /** A coordinator with a run that failed or timed out, and more to come. */
  RUNNINGWITHERROR,
  /** The same, with no more to come. */
  DONEWITHERROR
}
