package myrmex.workflows.flow;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import myrmex.core.TimeScale;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import myrmex.workflows.xml.XmlElement;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Runs one action, with its retries, unless the journal shows it as finished. */
final class ActionRun {
  private final Workflow workflow;
  private final Journal journal;
  private final XmlElement node;
  private final String name;
  private final String label;
  private final XmlElement body;

  ActionRun(Workflow workflow, Journal journal, XmlElement node, String outerLabel) {
    this.workflow = workflow;
    this.journal = journal;
    this.node = node;
    this.name = Graph.nameOf(node);
    this.label = outerLabel + name;
    this.body = node.children().get(0);
  }

  /** Returns whether it succeeded. */
  boolean run() throws IOException, InterruptedException {
    Status before = journal.find(name).map(Step::status).orElse(Status.PREP);
    if (before == Status.OK) {
      requireSameProperties(journal.find(name).orElseThrow());
    }
    if (before == Status.OK || before == Status.ERROR) {
      return before == Status.OK;
    }
    RetryPolicy retries = RetryPolicy.of(node, expressions());
    Instant start = Instant.now();
    for (int number = 1; ; number++) {
      Expressions expressions = expressions();
      XmlElement resolved = expressions.resolve(body);
      journal.record(
          step(Status.RUNNING).withAttempts(number, Duration.ZERO).withData(progress(), Map.of()));
      AttemptResult attempt =
          attempt(resolved, before == Status.RUNNING || before == Status.KILLED);
      boolean succeeded = attempt.exitCode() == 0;
      if (succeeded || number > retries.maxRetries()) {
        Step done =
            step(succeeded ? Status.OK : Status.ERROR)
                .withOutcome(attempt.exitCode(), attempt.message())
                .withAttempts(number, Duration.between(start, Instant.now()))
                .withData(succeeded ? attempt.output() : progress(), expressions.propertiesRead());
        journal.record(done);
        report(done.status() + " after " + TimeScale.of(done.seconds()).format(done.seconds(), 3));
        return succeeded;
      }
      report(
          "attempt %d failed, and the next is in %d min: %s"
              .formatted(number, retries.waitAfter(number).toMinutes(), attempt.message()));
      TimeUnit.MINUTES.sleep(retries.waitAfter(number).toMinutes());
    }
  }

  private AttemptResult attempt(XmlElement resolved, boolean recovering)
      throws IOException, InterruptedException {
    if (body.name().equals("sub-workflow")) {
      Step inner = runSubWorkflow(resolved);
      return new AttemptResult(inner.exitCode(), inner.detail(), Map.of());
    }
    XmlElement global = expressions().resolve(workflow.global());
    Configuration conf = new Configuration(workflow.runner().conf());
    resolved
        .find("name-node")
        .or(() -> global.find("name-node"))
        .ifPresent(given -> FileSystem.setDefaultUri(conf, given.text()));
    if (body.name().equals("fs")) {
      return runFileCommands(
          resolved.children().stream()
              .filter(command -> !command.name().equals("name-node"))
              .toList(),
          conf,
          recovering);
    }
    AttemptResult prepared =
        new FileCommands(conf, recovering)
            .run(resolved.find("prepare").map(XmlElement::children).orElse(List.of()));
    return prepared.exitCode() != 0
        ? prepared
        : new JavaAction(workflow, resolved, global).run(name, journal, this::report);
  }

  private Step runSubWorkflow(XmlElement call) throws IOException, InterruptedException {
    return new WorkflowRun(workflow.subWorkflow(call), journal.child(name), label + "/").run();
  }

  private void requireSameProperties(Step finished) throws IOException, InterruptedException {
    if (body.name().equals("sub-workflow")) {
      runSubWorkflow(expressions().resolve(body));
    } else {
      workflow.requireSameProperties(finished, label);
    }
  }

  /**
   * A retry skips the commands that are done, since a repeated delete could remove what a move put
   * there.
   */
  private AttemptResult runFileCommands(
      List<XmlElement> commands, Configuration conf, boolean recovering) throws IOException {
    Map<String, String> done = new HashMap<>(progress());
    for (int i = 0; i < commands.size(); i++) {
      String command = commands.get(i).name() + new TreeMap<>(commands.get(i).attributes());
      if (!command.equals(done.put(String.valueOf(i), command))) {
        AttemptResult attempt = new FileCommands(conf, recovering).run(List.of(commands.get(i)));
        if (attempt.exitCode() != 0) {
          return attempt;
        }
        journal.record(journal.find(name).orElseThrow().withData(Map.copyOf(done), Map.of()));
      }
    }
    return AttemptResult.SUCCEEDED;
  }

  /** The commands of an unfinished {@code fs} action that are done, by their number. */
  private Map<String, String> progress() {
    return body.name().equals("fs")
        ? journal.find(name).map(Step::output).orElse(Map.of())
        : Map.of();
  }

  private Expressions expressions() {
    return workflow.expressions(journal.id(), journal.steps());
  }

  private Step step(Status status) {
    return Step.of(name, body.name(), status, Instant.now());
  }

  private void report(String line) {
    workflow.runner().progress().println("[" + label + "] " + line);
  }
}
