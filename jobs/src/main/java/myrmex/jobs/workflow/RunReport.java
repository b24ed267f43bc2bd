package myrmex.jobs.workflow;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import myrmex.jobs.stage.Summary;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;

/** The summary of a run, from its journal. */
final class RunReport {
  /** Of the actions that went well, the terminal shows only so many, which are the latest. */
  private static final int MOST_SHOWN = 20;

  private record Action(Status status, int attempts, double seconds, String time, String message) {}

  private RunReport() {}

  static Summary of(Journal journal) throws IOException {
    Step begun = journal.begun().orElseThrow();
    Step whole = journal.whole();
    boolean coordinator = begun.kind().equals("coordinator");
    Map<String, Step> steps = coordinator ? new TreeMap<>(journal.actions()) : journal.actions();
    Map<String, Action> actions = new LinkedHashMap<>();
    steps.forEach(
        (name, step) ->
            actions.put(
                name,
                new Action(
                    step.status(), step.attempts(), step.seconds(), step.time(), step.detail())));
    Summary summary =
        new Summary(coordinator ? "workflow coordinate" : "workflow run")
            .put("application", begun.detail())
            .put("status", whole.status())
            .put("message", whole.detail())
            .put("actions", actions)
            .show(begun.kind(), begun.detail());
    List<String> done =
        actions.entrySet().stream()
            .filter(action -> action.getValue().status() == Status.OK)
            .map(Map.Entry::getKey)
            .toList();
    Set<String> hidden = Set.copyOf(done.subList(0, Math.max(0, done.size() - MOST_SHOWN)));
    if (!hidden.isEmpty()) {
      summary.show("  " + hidden.size() + " earlier", "OK");
    }
    actions.forEach(
        (name, action) -> {
          if (!hidden.contains(name)) {
            summary.show("  " + name, describe(action));
          }
        });
    String detail =
        whole.status() == Status.RUNNING
            ? "or stopped; the same command continues it"
            : whole.detail();
    return summary.show("status", whole.status() + (detail.isEmpty() ? "" : ": " + detail));
  }

  private static String describe(Action action) {
    return action.status()
        + (action.seconds() > 0
            ? String.format(Locale.ROOT, " after %.1f s", action.seconds())
            : "")
        + (action.attempts() > 1 ? ", attempt " + action.attempts() : "")
        + (action.message().isEmpty() ? "" : ": " + action.message());
  }
}
