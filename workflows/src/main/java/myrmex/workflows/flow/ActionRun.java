package myrmex.workflows.flow;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import myrmex.workflows.xml.Tag;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Takes one action to its end, with its retries, unless the journal shows it as finished. */
final class ActionRun {
  private final Workflow workflow;
  private final Journal journal;
  private final Tag node;
  private final String name;
  private final String label;
  private final Tag body;

  ActionRun(Workflow workflow, Journal journal, Tag node, String outerLabel) {
    this.workflow = workflow;
    this.journal = journal;
    this.node = node;
    this.name = Graph.nameOf(node);
    this.label = outerLabel + name;
    this.body = node.children().get(0);
  }

  /** Returns whether it succeeded. */
  boolean toEnd() throws IOException, InterruptedException {
    Status before = journal.find(name).map(Step::status).orElse(Status.PREP);
    if (before == Status.OK) {
      requireSameProperties(journal.find(name).orElseThrow());
    }
    if (before == Status.OK || before == Status.ERROR) {
      return before == Status.OK;
    }
    Retries retries = Retries.of(node, expressions());
    Instant start = Instant.now();
    for (int number = 1; ; number++) {
      Expressions expressions = expressions();
      Tag resolved = expressions.resolve(body);
      journal.record(
          step(Status.RUNNING).after(number, Duration.ZERO).passing(progress(), Map.of()));
      Attempt attempt = attempt(resolved, before == Status.RUNNING || before == Status.KILLED);
      boolean succeeded = attempt.exitCode() == 0;
      if (succeeded || number > retries.most()) {
        Step done =
            step(succeeded ? Status.OK : Status.ERROR)
                .because(attempt.exitCode(), attempt.message())
                .after(number, Duration.between(start, Instant.now()))
                .passing(succeeded ? attempt.output() : progress(), expressions.propertiesRead());
        journal.record(done);
        say(String.format(Locale.ROOT, "%s after %.1f s", done.status(), done.seconds()));
        return succeeded;
      }
      say(
          "attempt %d failed, and the next is in %d min: %s"
              .formatted(number, retries.waitAfter(number).toMinutes(), attempt.message()));
      TimeUnit.MINUTES.sleep(retries.waitAfter(number).toMinutes());
    }
  }

  private Attempt attempt(Tag resolved, boolean recovering)
      throws IOException, InterruptedException {
    if (body.name().equals("sub-workflow")) {
      Step inner = runInner(resolved);
      return new Attempt(inner.exitCode(), inner.detail(), Map.of());
    }
    Tag global = expressions().resolve(workflow.global());
    Configuration conf = new Configuration(workflow.site().conf());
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
    Attempt prepared =
        new FileCommands(conf, recovering)
            .run(resolved.find("prepare").map(Tag::children).orElse(List.of()));
    return prepared.exitCode() != 0
        ? prepared
        : new JavaAction(workflow, resolved, global).run(name, journal, this::say);
  }

  private Step runInner(Tag call) throws IOException, InterruptedException {
    return new WorkflowRun(workflow.subWorkflow(call), journal.inner(name), label + "/").toEnd();
  }

  private void requireSameProperties(Step finished) throws IOException, InterruptedException {
    if (body.name().equals("sub-workflow")) {
      runInner(expressions().resolve(body));
    } else {
      workflow.requireSameProperties(finished, label);
    }
  }

  /**
   * No later try repeats one that is done: a second delete could take what a move has put there.
   */
  private Attempt runFileCommands(List<Tag> commands, Configuration conf, boolean recovering)
      throws IOException {
    Map<String, String> done = new HashMap<>(progress());
    for (int i = 0; i < commands.size(); i++) {
      String command = commands.get(i).name() + new TreeMap<>(commands.get(i).attributes());
      if (!command.equals(done.put(String.valueOf(i), command))) {
        Attempt attempt = new FileCommands(conf, recovering).run(List.of(commands.get(i)));
        if (attempt.exitCode() != 0) {
          return attempt;
        }
        journal.record(journal.find(name).orElseThrow().passing(Map.copyOf(done), Map.of()));
      }
    }
    return Attempt.SUCCEEDED;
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

  private void say(String line) {
    workflow.site().progress().println("[" + label + "] " + line);
  }
}
