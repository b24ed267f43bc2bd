package myrmex.workflows.flow;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.Step;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.DocumentType;
import myrmex.workflows.xml.XmlElement;
import org.apache.hadoop.fs.Path;

/** An Oozie workflow with its properties, checked and ready to run. */
public final class Workflow {
  private static final int MOST_DEPTH = 20;
  private static final Map<String, Class<?>> FUNCTIONS =
      Map.of("wf", WorkflowFunctions.class, "fs", FileFunctions.class);

  /** What the {@code wf:} and {@code fs:} functions read. */
  record Context(Workflow workflow, String id, List<Step> steps) {}

  private final RunnerContext runner;
  private final Path folder;
  private final XmlElement root;
  private final Graph graph;
  private final JobProperties properties;
  private final int depth;

  private Workflow(Path app, JobProperties given, RunnerContext runner, int depth)
      throws IOException {
    AppFile file = AppFile.of(app, DocumentType.WORKFLOW, runner.conf());
    this.runner = runner;
    this.depth = depth;
    this.folder = file.path().getParent();
    this.root = file.xml(DocumentType.WORKFLOW);
    this.graph = new Graph(root);
    Optional<AppFile> defaults =
        AppFile.ifPresent(DocumentType.CONFIGURATION.fileIn(folder), runner.conf());
    this.properties =
        given
            .withDefaults(
                defaults.isPresent() ? JobProperties.read(defaults.get()) : JobProperties.NONE)
            .with(Map.of("oozie.wf.application.path", folder.toString()))
            .withDefaults(runner.defaults())
            .withParametersOf(root);
  }

  /**
   * Reads the workflow in a folder or a file, and checks it and its sub-workflows.
   *
   * @throws BadInputException for anything wrong with them that shows before they run
   */
  public static Workflow load(Path app, JobProperties properties, RunnerContext runner)
      throws IOException {
    return new Workflow(app, properties, runner, 0).checked();
  }

  private Workflow checked() throws IOException {
    Expressions beforeAnyStep = expressions("", List.of());
    root.children().stream()
        .filter(element -> !element.name().equals("parameters"))
        .forEach(beforeAnyStep::check);
    for (XmlElement action : root.all("action")) {
      RetryPolicy unused = RetryPolicy.of(action, beforeAnyStep);
      for (XmlElement call : action.all("sub-workflow")) {
        // A path that an earlier action passes on can only be checked when it is known.
        if (!call.child("app-path").text().contains("wf:actionData")) {
          XmlElement resolved = beforeAnyStep.resolve(call);
          if (runner.canCheck(resolved.path(resolved.child("app-path").text()))) {
            subWorkflow(resolved);
          }
        }
      }
    }
    return this;
  }

  /** The workflow that a resolved {@code sub-workflow} element calls. */
  Workflow subWorkflow(XmlElement call) throws IOException {
    if (depth == MOST_DEPTH) {
      throw call.fault("sub-workflows are nested over 20 deep; does one call itself?");
    }
    JobProperties inherited =
        call.find("propagate-configuration").isPresent() ? properties : JobProperties.NONE;
    return new Workflow(
            call.path(call.child("app-path").text()),
            inherited.with(call.configuration()),
            runner,
            depth + 1)
        .checked();
  }

  /**
   * Runs the steps that the journal does not show as done, and returns the overall status.
   *
   * @param label the prefix of its actions' names in progress lines
   */
  public Step run(Journal journal, String label) throws IOException, InterruptedException {
    try {
      return new WorkflowRun(this, journal, label).run();
    } catch (ChangedPropertyException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  public String name() {
    return expressions("", List.of())
        .resolve(root, root.attribute("name").replace("wf:name()", "''"));
  }

  Expressions expressions(String id, List<Step> steps) {
    return new Expressions(properties, FUNCTIONS, new Context(this, id, steps));
  }

  RunnerContext runner() {
    return runner;
  }

  Path folder() {
    return folder;
  }

  Graph graph() {
    return graph;
  }

  /** Otherwise a run with a new input would silently keep the results of the old input. */
  void requireSameProperties(Step finished, String label) {
    finished
        .properties()
        .forEach(
            (property, then) -> {
              String now = properties.get(property).orElse("");
              if (runner.strict() && !now.equals(then)) {
                throw new ChangedPropertyException(
                    "%s has finished with %s=%s, which is now %s. Give the old value to continue, or another --out to start afresh."
                        .formatted(label, property, then, now));
              }
            });
  }

  /** The {@code global} element; an empty one if the workflow has none. */
  XmlElement global() {
    return root.find("global")
        .orElse(new XmlElement("global", root.location(), Map.of(), "", List.of()));
  }
}
