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
import myrmex.workflows.flow.Site;
import myrmex.workflows.flow.Workflow;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Step;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.Dialect;
import myrmex.workflows.xml.Tag;
import org.apache.hadoop.fs.Path;

/** An Oozie coordinator with its properties, checked and ready to run. */
public final class Coordinator {
  private static final Map<String, Class<?>> FUNCTIONS =
      Map.of("coord", CoordinatorFunctions.class);
  private static final int OOZIES_TIMEOUT_MINUTES = 120;
  private static final int OOZIES_THROTTLE = 12;

  /**
   * The data of one nominal time.
   *
   * @param doneFlags what must exist before its workflow starts
   */
  record Events(Map<String, String> uris, List<String> doneFlags) {}

  private final Site site;
  private final Tag root;
  private final JobProperties properties;
  private final Map<String, Dataset> datasets = new HashMap<>();
  private final String name;
  private final Cadence cadence;
  private final Instant end;

  private Coordinator(AppFile file, JobProperties given, Site site) throws IOException {
    this.site = site.lenient();
    this.root = file.xml(Dialect.COORDINATOR);
    this.properties =
        given
            .with(Map.of("oozie.coord.application.path", file.path().getParent().toString()))
            .over(site.defaults())
            .forParametersOf(root);
    Expressions timeless = withoutTime(properties);
    this.name = timeless.resolve(root, root.attribute("name"));
    this.cadence = Cadence.of(root, "start", timeless);
    this.end = Cadence.timeIn(root, root.attribute("end"), timeless);
    for (Tag dataset : root.under("datasets", "dataset")) {
      if (datasets.put(
              dataset.attribute("name"),
              new Dataset(dataset, Cadence.of(dataset, "initial-instance", timeless)))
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
  public static Coordinator load(Path app, JobProperties properties, Site site) throws IOException {
    Coordinator coordinator =
        new Coordinator(AppFile.of(app, Dialect.COORDINATOR, site.conf()), properties, site);
    coordinator.check();
    return coordinator;
  }

  private void check() throws IOException {
    Instant start = cadence.first().toInstant();
    if (!start.isBefore(end)) {
      throw root.fault("the end must be after the start, and is not itself included.");
    }
    Optional<Tag> order = root.find("controls", "execution").map(timeless()::resolve);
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
    datasets.values().forEach(dataset -> forTemplate(start).check(dataset.tag()));
    Tag call = callAt(start, start);
    if (site.mayOpen(appOf(call))) {
      workflowAt(start, start);
    }
  }

  /**
   * Runs the workflow of every time that is due and has its data, and returns how the whole stands.
   * Its exit code is not 0 if a run has failed or timed out in this call.
   *
   * @param poll if present, it stays until the end, and looks again after each such pause
   */
  public Step run(Journal journal, Clock clock, Optional<Duration> poll)
      throws IOException, InterruptedException {
    return new CoordinatorRun(this, journal, clock).toEnd(poll);
  }

  public String name() {
    return name;
  }

  /** The nominal time of this number, from 0; empty from the end on. */
  Optional<Instant> nominalTime(long number) {
    return Optional.of(cadence.at(number).toInstant()).filter(time -> time.isBefore(end));
  }

  Site site() {
    return site;
  }

  /** How long a time waits for its data; empty for ever. */
  Optional<Duration> timeout() {
    int minutes = control("timeout", OOZIES_TIMEOUT_MINUTES, -1);
    return minutes < 0 ? Optional.empty() : Optional.of(Duration.ofMinutes(minutes));
  }

  /** How many times may wait at once. Later ones are not looked at. */
  int throttle() {
    return control("throttle", OOZIES_THROTTLE, 1);
  }

  private int control(String element, int usual, int least) {
    return root.find("controls", element)
        .map(timeless()::resolve)
        .map(tag -> tag.number(element, tag.text(), least))
        .orElse(usual);
  }

  Events eventsAt(Instant nominal) {
    Map<String, String> uris = new HashMap<>();
    List<String> doneFlags = new ArrayList<>();
    for (Tag event :
        Stream.concat(
                root.under("input-events", "data-in").stream(),
                root.under("output-events", "data-out").stream())
            .toList()) {
      Dataset dataset = datasets.get(timeless().resolve(event, event.attribute("dataset")));
      if (dataset == null) {
        throw event.fault(
            "there is no dataset named "
                + BadInputException.quote(event.attribute("dataset"))
                + ".");
      }
      List<String> own = new ArrayList<>();
      for (Instant instance :
          dataset.instancesOf(
              event,
              new Expressions(
                  properties,
                  FUNCTIONS,
                  new CoordinatorFunctions.Facts(
                      name, inZone(nominal), null, dataset.cadence(), Map.of())))) {
        Expressions fields = forTemplate(instance);
        Tag template = fields.resolve(dataset.tag().child("uri-template"));
        own.add(template.text());
        if (event.name().equals("data-in")) {
          doneFlags.add(dataset.doneFlagOf(template.text(), fields));
        }
      }
      uris.put(event.name() + " " + event.attribute("name"), String.join(",", own));
    }
    return new Events(uris, doneFlags);
  }

  Workflow workflowAt(Instant nominal, Instant actual) throws IOException {
    Tag call = callAt(nominal, actual);
    return Workflow.load(appOf(call), properties.with(call.configuration()), site);
  }

  private Tag callAt(Instant nominal, Instant actual) {
    return new Expressions(
            properties,
            FUNCTIONS,
            new CoordinatorFunctions.Facts(
                name, inZone(nominal), actual, null, eventsAt(nominal).uris()))
        .resolve(root.child("action", "workflow"));
  }

  private static Path appOf(Tag call) {
    return call.path(call.child("app-path").text());
  }

  private ZonedDateTime inZone(Instant time) {
    return time.atZone(cadence.first().getZone());
  }

  private Expressions timeless() {
    return withoutTime(properties);
  }

  private Expressions forTemplate(Instant instance) {
    return withoutTime(properties.with(Dataset.fieldsOf(instance)));
  }

  private static Expressions withoutTime(JobProperties variables) {
    return new Expressions(
        variables, FUNCTIONS, new CoordinatorFunctions.Facts("", null, null, null, Map.of()));
  }
}
