package myrmex.workflows.coordinator;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
import myrmex.workflows.flow.Workflow;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Step;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.DocumentType;
import myrmex.workflows.xml.XmlElement;
import org.apache.hadoop.fs.Path;

/** An Oozie coordinator with its properties, checked and ready to run. */
public final class Coordinator {
  private static final Map<String, Class<?>> FUNCTIONS =
      Map.of("coord", CoordinatorFunctions.class);
  private static final int DEFAULT_TIMEOUT_MINUTES = 120;
  private static final int DEFAULT_THROTTLE = 12;

  /**
   * The data of one nominal time.
   *
   * @param doneFlags what must exist before its workflow starts
   */
  record Events(Map<String, String> uris, List<String> doneFlags) {}

  private final RunnerContext runner;
  private final XmlElement root;
  private final JobProperties properties;
  private final Map<String, Dataset> datasets = new HashMap<>();
  private final String name;
  private final Recurrence recurrence;
  private final Instant end;

  private Coordinator(AppFile file, JobProperties given, RunnerContext runner) throws IOException {
    this.runner = runner.asLenient();
    this.root = file.xml(DocumentType.COORDINATOR);
    this.properties =
        given
            .with(Map.of("oozie.coord.application.path", file.path().getParent().toString()))
            .withDefaults(runner.defaults())
            .withParametersOf(root);
    Expressions staticExpressions = staticExpressionsOf(properties);
    this.name = staticExpressions.resolve(root, root.attribute("name"));
    this.recurrence = Recurrence.of(root, "start", staticExpressions);
    this.end = Recurrence.timeIn(root, root.attribute("end"), staticExpressions);
    for (XmlElement dataset : root.under("datasets", "dataset")) {
      if (datasets.put(
              dataset.attribute("name"),
              new Dataset(dataset, Recurrence.of(dataset, "initial-instance", staticExpressions)))
          != null) {
        throw dataset.fault("two datasets have this name.");
      }
    }
  }

  /**
   * Reads the coordinator in a folder or a file, and checks it and its first time's workflow.
   *
   * @throws BadInputException for anything wrong with them that shows before they run
   */
  public static Coordinator load(Path app, JobProperties properties, RunnerContext runner)
      throws IOException {
    Coordinator coordinator =
        new Coordinator(
            AppFile.of(app, DocumentType.COORDINATOR, runner.conf()), properties, runner);
    coordinator.check();
    return coordinator;
  }

  private void check() throws IOException {
    Instant start = recurrence.first().toInstant();
    if (!start.isBefore(end)) {
      throw root.fault("the end must be after the start, and is not itself included.");
    }
    Optional<XmlElement> order =
        root.find("controls", "execution").map(staticExpressions()::resolve);
    if (order.isPresent() && !order.get().text().equals("FIFO")) {
      throw order
          .get()
          .fault(
              "the execution %s is not supported; only FIFO is."
                  .formatted(BadInputException.quote(order.get().text())));
    }
    control("concurrency", 1, -1);
    timeout();
    throttle();
    datasets.values().forEach(dataset -> forTemplate(start).check(dataset.element()));
    XmlElement call = callAt(start, start);
    if (runner.canCheck(appOf(call))) {
      workflowAt(start, start);
    }
  }

  /**
   * Runs the workflow of every time that is due and has its data, and returns the overall status.
   * Its exit code is not 0 if a run has failed or timed out in this call.
   *
   * @param poll if present, it keeps running until the coordinator's end, and polls at this
   *     interval
   */
  public Step run(Journal journal, Clock clock, Optional<Duration> poll)
      throws IOException, InterruptedException {
    return new CoordinatorRun(this, journal, clock).run(poll);
  }

  public String name() {
    return name;
  }

  /** The nominal time of this number, from 0; empty from the end on. */
  Optional<Instant> nominalTime(long number) {
    return Optional.of(recurrence.at(number).toInstant()).filter(time -> time.isBefore(end));
  }

  RunnerContext runner() {
    return runner;
  }

  /** How long a time waits for its data; empty for no limit. */
  Optional<Duration> timeout() {
    int minutes = control("timeout", DEFAULT_TIMEOUT_MINUTES, -1);
    return minutes < 0 ? Optional.empty() : Optional.of(Duration.ofMinutes(minutes));
  }

  /** How many times may wait at once. Later ones are not looked at. */
  int throttle() {
    return control("throttle", DEFAULT_THROTTLE, 1);
  }

  private int control(String key, int fallback, int least) {
    return root.find("controls", key)
        .map(staticExpressions()::resolve)
        .map(element -> element.number(key, element.text(), least))
        .orElse(fallback);
  }

  Events eventsAt(Instant nominal) {
    Map<String, String> uris = new HashMap<>();
    List<String> doneFlags = new ArrayList<>();
    for (XmlElement event :
        Stream.concat(
                root.under("input-events", "data-in").stream(),
                root.under("output-events", "data-out").stream())
            .toList()) {
      Dataset dataset =
          datasets.get(staticExpressions().resolve(event, event.attribute("dataset")));
      if (dataset == null) {
        throw event.fault(
            "there is no dataset named "
                + BadInputException.quote(event.attribute("dataset"))
                + ".");
      }
      List<String> instanceUris = new ArrayList<>();
      for (Instant instance :
          dataset.instancesOf(
              event,
              new Expressions(
                  properties,
                  FUNCTIONS,
                  new CoordinatorFunctions.Context(
                      name, inZone(nominal), null, dataset.recurrence(), Map.of())))) {
        Expressions fields = forTemplate(instance);
        XmlElement template = fields.resolve(dataset.element().child("uri-template"));
        instanceUris.add(template.text());
        if (event.name().equals("data-in")) {
          doneFlags.add(dataset.doneFlagOf(template.text(), fields));
        }
      }
      uris.put(event.name() + " " + event.attribute("name"), String.join(",", instanceUris));
    }
    return new Events(uris, doneFlags);
  }

  Workflow workflowAt(Instant nominal, Instant actual) throws IOException {
    XmlElement call = callAt(nominal, actual);
    return Workflow.load(appOf(call), properties.with(call.configuration()), runner);
  }

  private XmlElement callAt(Instant nominal, Instant actual) {
    return new Expressions(
            properties,
            FUNCTIONS,
            new CoordinatorFunctions.Context(
                name, inZone(nominal), actual, null, eventsAt(nominal).uris()))
        .resolve(root.child("action", "workflow"));
  }

  private static Path appOf(XmlElement call) {
    return call.path(call.child("app-path").text());
  }

  private ZonedDateTime inZone(Instant time) {
    return time.atZone(recurrence.first().getZone());
  }

  /** For texts that do not depend on a nominal time. */
  private Expressions staticExpressions() {
    return staticExpressionsOf(properties);
  }

  private Expressions forTemplate(Instant instance) {
    return staticExpressionsOf(properties.with(Dataset.fieldsOf(instance)));
  }

  private static Expressions staticExpressionsOf(JobProperties variables) {
    return new Expressions(
        variables, FUNCTIONS, new CoordinatorFunctions.Context("", null, null, null, Map.of()));
  }
}
