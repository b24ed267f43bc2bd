package myrmex.jobs.workflow;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;

/** A run of a workflow or coordinator, from its journal. */
record WorkflowResult(
    String command, String application, Status status, String message, Map<String, Action> actions)
    implements Result {
  private static final String COORDINATE = "workflow coordinate";

  /** Of the actions that went well, the console shows only so many, which are the latest. */
  private static final int MOST_SHOWN = 20;

  record Action(Status status, int attempts, double seconds, String time, String message) {}

  static WorkflowResult of(Journal journal) throws IOException {
    Step header = journal.header().orElseThrow();
    Step overall = journal.overall();
    boolean coordinator = header.kind().equals("coordinator");
    Map<String, Step> steps = coordinator ? new TreeMap<>(journal.actions()) : journal.actions();
    Map<String, Action> actions = new LinkedHashMap<>();
    steps.forEach(
        (name, step) ->
            actions.put(
                name,
                new Action(
                    step.status(), step.attempts(), step.seconds(), step.time(), step.detail())));
    return new WorkflowResult(
        coordinator ? COORDINATE : "workflow run",
        header.detail(),
        overall.status(),
        overall.detail(),
        actions);
  }

  @Override
  public void describe(ConsoleTable table) {
    table.row(command.equals(COORDINATE) ? "coordinator" : "workflow", application);
    List<String> done =
        actions.entrySet().stream()
            .filter(action -> action.getValue().status() == Status.OK)
            .map(Map.Entry::getKey)
            .toList();
    Set<String> hidden = Set.copyOf(done.subList(0, Math.max(0, done.size() - MOST_SHOWN)));
    if (!hidden.isEmpty()) {
      table.row("  " + hidden.size() + " earlier", "OK");
    }
    actions.forEach(
        (name, action) -> {
          if (!hidden.contains(name)) {
            table.row("  " + name, stateOf(action));
          }
        });
    String detail =
        status == Status.RUNNING ? "or stopped; the same command continues it" : message;
    table.row("status", status + (detail.isEmpty() ? "" : ": " + detail));
  }

  private static String stateOf(Action action) {
    return action.status()
        + (action.seconds() > 0 ? " after " + Words.duration(action.seconds()) : "")
        + (action.attempts() > 1 ? ", attempt " + action.attempts() : "")
        + (action.message().isEmpty() ? "" : ": " + action.message());
  }
}
