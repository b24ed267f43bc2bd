package myrmex.workflows.flow;

import java.util.Map;
import java.util.Optional;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;

/** Oozie's {@code wf:} functions. */
final class WorkflowFunctions {
  private WorkflowFunctions() {}

  private static Workflow.Context context() {
    return Expressions.context(Workflow.Context.class);
  }

  private static Optional<Step> step(String node, Status status) {
    return context().steps().stream()
        .filter(step -> step.name().equals(node) && step.status() == status)
        .findFirst();
  }

  static String id() {
    return context().id();
  }

  static String name() {
    return context().workflow().name();
  }

  static String appPath() {
    return context().workflow().folder().toString();
  }

  static String conf(String name) {
    return Expressions.property(name);
  }

  static String user() {
    return Expressions.property("user.name");
  }

  static String lastErrorNode() {
    return context().steps().stream()
        .filter(step -> step.status() == Status.ERROR)
        .map(Step::name)
        .reduce("", (earlier, later) -> later);
  }

  static String errorCode(String node) {
    return step(node, Status.ERROR).map(step -> String.valueOf(step.exitCode())).orElse("");
  }

  static String errorMessage(String node) {
    return step(node, Status.ERROR).map(Step::detail).orElse("");
  }

  static Map<String, String> actionData(String node) {
    return step(node, Status.OK).map(Step::output).orElse(Map.of());
  }
}
