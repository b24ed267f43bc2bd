package myrmex.workflows.flow;

import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import myrmex.workflows.xml.XmlElement;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Walks a workflow's graph, and skips the steps that the journal shows as done. */
final class WorkflowRun {
  private static final int BAD_INPUT = 2;

  private final Workflow workflow;
  private final Graph graph;
  private final Journal journal;
  private final String label;

  /** Two branches may share a node that handles errors, which must still run only once. */
  private final Map<String, Lock> nodeLocks = new ConcurrentHashMap<>();

  WorkflowRun(Workflow workflow, Journal journal, String label) {
    this.workflow = workflow;
    this.graph = workflow.graph();
    this.journal = journal;
    this.label = label;
  }

  Step run() throws IOException, InterruptedException {
    journal.begin("workflow", workflow.name(), Instant.now());
    Step before = journal.overall();
    if (before.status() == Status.KILLED || journal.steps().stream().anyMatch(this::isFatal)) {
      resetFailedSteps();
      journal.recordOverall(Status.RUNNING, 0, "");
    }
    try {
      XmlElement last = walk(graph.start());
      if (last.name().equals("kill")) {
        recordKill(expressions().resolve(last).child("message").text());
      } else {
        journal.recordOverall(Status.SUCCEEDED, 0, "");
      }
    } catch (ChangedPropertyException e) {
      journal.recordOverall(before.status(), before.exitCode(), before.detail());
      throw e;
    } catch (BadInputException e) {
      if (journal.overall().status() == Status.RUNNING) {
        recordStop(BAD_INPUT, String.valueOf(e.getMessage()));
      }
      throw e;
    }
    return journal.overall();
  }

  private boolean isFatal(Step step) {
    return step.status() == Status.ERROR
        && graph
            .find(step.name())
            .filter(node -> node.name().equals("action"))
            .filter(graph::isFatal)
            .isPresent();
  }

  /**
   * Marks steps to run again. It keeps only the actions that succeeded and are not error handlers,
   * and the decisions that lead to one of them.
   */
  private void resetFailedSteps() throws IOException {
    Set<String> normalPath = graph.reachable(graph.start());
    Set<String> done =
        journal.steps().stream()
            .filter(
                step ->
                    step.status() == Status.OK
                        && !isDecision(step)
                        && normalPath.contains(step.name()))
            .map(Step::name)
            .collect(Collectors.toSet());
    for (Step step : journal.steps()) {
      boolean kept =
          isDecision(step)
              ? graph
                  .find(step.detail())
                  .filter(choice -> !Collections.disjoint(graph.reachable(choice), done))
                  .isPresent()
              : done.contains(step.name());
      if (!kept && (step.status() == Status.OK || step.status() == Status.ERROR)) {
        journal.record(step.withStatus(Status.PREP));
      }
    }
  }

  private static boolean isDecision(Step step) {
    return step.kind().equals("decision");
  }

  private void recordKill(String message) throws IOException {
    int exitCode = 1;
    for (Step step : journal.steps()) {
      exitCode = step.status() == Status.ERROR ? step.exitCode() : exitCode;
    }
    recordStop(exitCode, message);
  }

  private void recordStop(int exitCode, String message) throws IOException {
    for (Step step : journal.steps()) {
      if (step.status() == Status.RUNNING) {
        journal.record(step.withStatus(Status.KILLED));
      }
    }
    journal.recordOverall(Status.KILLED, exitCode, message);
  }

  /** Returns the end, the kill node or the join at which the walk stops. */
  private XmlElement walk(XmlElement from) throws IOException, InterruptedException {
    XmlElement node = from;
    while (!Set.of("end", "kill", "join").contains(node.name())) {
      node = node.name().equals("fork") ? runFork(node) : runNode(node);
    }
    return node;
  }

  private XmlElement runNode(XmlElement node) throws IOException, InterruptedException {
    Lock lock = nodeLocks.computeIfAbsent(Graph.nameOf(node), name -> new ReentrantLock());
    lock.lockInterruptibly();
    try {
      return node.name().equals("decision")
          ? decide(node)
          : graph.target(
              node.child(new ActionRun(workflow, journal, node, label).run() ? "ok" : "error"));
    } finally {
      lock.unlock();
    }
  }

  private XmlElement decide(XmlElement decision) throws IOException {
    String name = Graph.nameOf(decision);
    List<XmlElement> choices = decision.child("switch").children();
    Optional<String> earlier =
        journal.find(name).filter(step -> step.status() == Status.OK).map(Step::detail);
    Optional<XmlElement> same =
        choices.stream()
            .filter(choice -> earlier.equals(Optional.of(choice.attribute("to"))))
            .findFirst();
    if (same.isPresent()) {
      workflow.requireSameProperties(journal.find(name).orElseThrow(), label + name);
      return graph.target(same.get());
    }
    Expressions expressions = expressions();
    XmlElement chosen =
        choices.stream()
            .filter(
                choice -> choice.name().equals("default") || isTrue(expressions.resolve(choice)))
            .findFirst()
            .orElseThrow();
    journal.record(
        Step.of(name, "decision", Status.OK, Instant.now())
            .withOutcome(0, chosen.attribute("to"))
            .withData(Map.of(), expressions.propertiesRead()));
    return graph.target(chosen);
  }

  private static boolean isTrue(XmlElement resolvedCase) {
    String text = resolvedCase.text().strip();
    if (!text.matches("(?i)true|false|")) {
      throw resolvedCase.fault(
          "the case gives %s, where true or false is needed."
              .formatted(BadInputException.quote(text)));
    }
    return Boolean.parseBoolean(text);
  }

  /** The node after the join, or the kill node that a branch reached, which stops the others. */
  private XmlElement runFork(XmlElement fork) throws IOException, InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool();
    CompletionService<XmlElement> branches = new ExecutorCompletionService<>(threads);
    try {
      List<Future<XmlElement>> started =
          fork.children().stream()
              .map(path -> branches.submit(() -> walk(graph.target(path))))
              .toList();
      for (int i = 0; i < started.size(); i++) {
        XmlElement last = branches.take().get();
        if (last.name().equals("kill")) {
          return last;
        }
      }
      return graph.target(graph.joinOf(fork));
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(1, TimeUnit.HOURS);
    }
  }

  private Expressions expressions() {
    return workflow.expressions(journal.id(), journal.steps());
  }
}
