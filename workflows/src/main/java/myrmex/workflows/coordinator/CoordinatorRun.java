package myrmex.workflows.coordinator;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.workflows.el.OozieTime;
import myrmex.workflows.flow.Workflow;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import org.apache.hadoop.fs.Path;

/**
 * Runs a coordinator's nominal times in order, one by one. A time that lacks its data does not
 * block later ones.
 */
final class CoordinatorRun {
  private static final String KIND = "workflow";

  private final Coordinator coordinator;
  private final Journal journal;
  private final Clock clock;

  /** What has failed or timed out in this call. Only the next call retries a failure. */
  private final Map<String, Step> failures = new LinkedHashMap<>();

  CoordinatorRun(Coordinator coordinator, Journal journal, Clock clock) {
    this.coordinator = coordinator;
    this.journal = journal;
    this.clock = clock;
  }

  Step run(Optional<Duration> poll) throws IOException, InterruptedException {
    journal.begin("coordinator", coordinator.name(), clock.instant());
    while (runDueTimes() && poll.isPresent()) {
      Thread.sleep(poll.get().toMillis());
    }
    return journal.overall();
  }

  /** Does all that can be done now, and returns whether more is to come. */
  private boolean runDueTimes() throws IOException, InterruptedException {
    List<String> awaited = new ArrayList<>();
    boolean anyFailed = false;
    for (long number = 0; awaited.size() < coordinator.throttle(); number++) {
      Optional<Instant> nominal = coordinator.nominalTime(number);
      if (nominal.isEmpty()) {
        break;
      }
      if (nominal.get().isAfter(clock.instant())) {
        awaited.add("the next run is at " + OozieTime.format(nominal.get()));
        break;
      }
      Step step = runIfReady(nominal.get());
      if (step.status() == Status.WAITING) {
        awaited.add(step.name() + " waits for " + step.detail());
      }
      anyFailed |= step.status() == Status.ERROR || step.status() == Status.TIMEDOUT;
    }
    if (awaited.size() == coordinator.throttle()) {
      awaited.set(
          0,
          awaited.get(0)
              + "; %d wait, so no later time was looked at. Is the start too early?"
                  .formatted(awaited.size()));
    }
    Status status =
        awaited.isEmpty()
            ? (anyFailed ? Status.DONEWITHERROR : Status.SUCCEEDED)
            : (anyFailed ? Status.RUNNINGWITHERROR : Status.WAITING);
    Optional<Step> failure = failures.values().stream().findFirst();
    journal.recordOverall(
        status,
        failure.map(Step::exitCode).orElse(0),
        failure
            .map(
                step ->
                    step.name()
                        + (step.status() == Status.TIMEDOUT ? " timed out without " : ": ")
                        + step.detail())
            .or(() -> awaited.stream().findFirst())
            .orElse(""));
    return !awaited.isEmpty();
  }

  private Step runIfReady(Instant nominal) throws IOException, InterruptedException {
    String name = OozieTime.format(nominal);
    Optional<Step> known = journal.find(name);
    Status before = known.map(Step::status).orElse(Status.PREP);
    if (before == Status.OK || (before == Status.ERROR && failures.containsKey(name))) {
      return known.orElseThrow();
    }
    // An interrupted run may have moved its own input away.
    Optional<String> missing = before == Status.RUNNING ? Optional.empty() : firstMissing(nominal);
    Step step = missing.isEmpty() ? runAt(nominal) : waitingFor(missing.get(), name, known);
    if (!known.equals(Optional.of(step)) || missing.isEmpty()) {
      journal.record(step);
      if (step.exitCode() != 0) {
        failures.put(name, step);
      } else {
        failures.remove(name);
      }
    }
    return step;
  }

  private Optional<String> firstMissing(Instant nominal) throws IOException {
    for (String flag : coordinator.eventsAt(nominal).doneFlags()) {
      if (!new Path(flag).getFileSystem(coordinator.runner().conf()).exists(new Path(flag))) {
        return Optional.of(flag);
      }
    }
    return Optional.empty();
  }

  /** The timeout counts from when a runner first found the data missing. */
  private Step waitingFor(String missing, String name, Optional<Step> known) {
    Step step = known.orElseGet(() -> Step.of(name, KIND, Status.WAITING, clock.instant()));
    boolean late =
        coordinator
            .timeout()
            .filter(timeout -> !Instant.parse(step.time()).plus(timeout).isAfter(clock.instant()))
            .isPresent();
    return step.withStatus(late ? Status.TIMEDOUT : Status.WAITING)
        .withOutcome(late ? 1 : 0, missing);
  }

  private Step runAt(Instant nominal) throws IOException, InterruptedException {
    String name = OozieTime.format(nominal);
    Instant start = clock.instant();
    Journal child = journal.child(name);
    Instant actual = child.header().map(header -> Instant.parse(header.time())).orElse(start);
    Workflow workflow = coordinator.workflowAt(nominal, actual);
    child.begin(KIND, workflow.name(), actual);
    int attempt = journal.find(name).map(Step::attempts).orElse(0) + 1;
    journal.recordOverall(Status.RUNNING, 0, "");
    journal.record(Step.of(name, KIND, Status.RUNNING, start).withAttempts(attempt, Duration.ZERO));
    Step overall = workflow.run(child, name + " ");
    return Step.of(
            name,
            KIND,
            overall.status() == Status.SUCCEEDED ? Status.OK : Status.ERROR,
            clock.instant())
        .withOutcome(overall.exitCode(), overall.detail())
        .withAttempts(attempt, Duration.between(start, clock.instant()));
  }
}
