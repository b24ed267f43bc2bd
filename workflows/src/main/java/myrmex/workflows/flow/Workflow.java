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
import myrmex.workflows.xml.Dialect;
import myrmex.workflows.xml.Tag;
import org.apache.hadoop.fs.Path;

/** An Oozie workflow with its properties, checked and ready to run. */
public final class Workflow {
  private static final int DEEPEST = 20;
  private static final Map<String, Class<?>> FUNCTIONS =
      Map.of("wf", WorkflowFunctions.class, "fs", FileFunctions.class);

  /** What an expression can ask about. */
  record Facts(Workflow workflow, String id, List<Step> steps) {}

  private final Site site;
  private final Path folder;
  private final Tag root;
  private final Graph graph;
  private final JobProperties properties;
  private final int depth;

  private Workflow(Path app, JobProperties given, Site site, int depth) throws IOException {
    AppFile file = AppFile.of(app, Dialect.WORKFLOW, site.conf());
    this.site = site;
    this.depth = depth;
    this.folder = file.path().getParent();
    this.root = file.xml(Dialect.WORKFLOW);
    this.graph = new Graph(root);
    Optional<AppFile> defaults =
        AppFile.ifPresent(Dialect.CONFIGURATION.fileIn(folder), site.conf());
    this.properties =
        given
            .over(defaults.isPresent() ? JobProperties.read(defaults.get()) : JobProperties.NONE)
            .with(Map.of("oozie.wf.application.path", folder.toString()))
            .over(site.defaults())
            .forParametersOf(root);
  }

  /**
   * Reads the workflow in a folder or a file, and checks it and its sub-workflows.
   *
   * @throws BadInputException for anything wrong with them that shows before they run
   */
  public static Workflow load(Path app, JobProperties properties, Site site) throws IOException {
    return new Workflow(app, properties, site, 0).checked();
  }

  private Workflow checked() throws IOException {
    Expressions beforeAnyStep = expressions("", List.of());
    root.children().stream()
        .filter(tag -> !tag.name().equals("parameters"))
        .forEach(beforeAnyStep::check);
    for (Tag action : root.all("action")) {
      Retries unused = Retries.of(action, beforeAnyStep);
      for (Tag call : action.all("sub-workflow")) {
        // A path that an earlier action passes on can only be checked when it is known.
        if (!call.child("app-path").text().contains("wf:actionData")) {
          Tag resolved = beforeAnyStep.resolve(call);
          if (site.mayOpen(resolved.path(resolved.child("app-path").text()))) {
            subWorkflow(resolved);
          }
        }
      }
    }
    return this;
  }

  /** The workflow that a resolved {@code sub-workflow} element calls. */
  Workflow subWorkflow(Tag call) throws IOException {
    if (depth == DEEPEST) {
      throw call.fault("sub-workflows are nested over 20 deep; does one call itself?");
    }
    JobProperties inherited =
        call.find("propagate-configuration").isPresent() ? properties : JobProperties.NONE;
    return new Workflow(
            call.path(call.child("app-path").text()),
            inherited.with(call.configuration()),
            site,
            depth + 1)
        .checked();
  }

  /**
   * Runs what the journal does not show as done, and returns how the whole stands then.
   *
   * @param label what stands before its actions' names in lines of progress
   */
  public Step run(Journal journal, String label) throws IOException, InterruptedException {
    try {
      return new WorkflowRun(this, journal, label).toEnd();
    } catch (ChangedPropertyException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  public String name() {
    return expressions("", List.of())
        .resolve(root, root.attribute("name").replace("wf:name()", "''"));
  }

  Expressions expressions(String id, List<Step> steps) {
    return new Expressions(properties, FUNCTIONS, new Facts(this, id, steps));
  }

  Site site() {
    return site;
  }

  Path folder() {
    return folder;
  }

  Graph graph() {
    return graph;
  }

  /** Otherwise a run with a new input would quietly pass off the old one's results. */
  void requireSameProperties(Step finished, String label) {
    finished
        .properties()
        .forEach(
            (property, then) -> {
              String now = properties.get(property).orElse("");
              if (site.strict() && !now.equals(then)) {
                throw new ChangedPropertyException(
                    "%s has finished with %s=%s, which is now %s. Give the old value to continue, or another --out to start afresh."
                        .formatted(label, property, then, now));
              }
            });
  }

  /** An empty one, if the workflow has none. */
  Tag global() {
    return root.find("global").orElse(new Tag("global", root.place(), Map.of(), "", List.of()));
  }
}
