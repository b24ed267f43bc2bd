package myrmex.jobs.grid;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import myrmex.core.CsvOutput;
import myrmex.grid.check.Attempt;
import myrmex.grid.dag.Dag;
import myrmex.grid.execution.Run;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;
import myrmex.jobs.stage.Workspace;

/** One execution of a workflow, as files. */
record ExecutedSchedule(Dag dag, List<Resource> resources, Run run) {
  private static final List<String> HEADER = List.of("task", "resource", "start", "end");

  void writeFiles(Workspace workspace) throws IOException {
    try (CsvOutput finished = workspace.createCsv("schedule.csv", HEADER);
        CsvOutput lost = workspace.createCsv("interrupted.csv", HEADER);
        CsvOutput speeds =
            workspace.createCsv("speeds.csv", List.of("resource", "time", "speed"))) {
      run.attempts().stream()
          .sorted(Comparator.comparingDouble(Attempt::start))
          .forEach(
              attempt ->
                  (attempt.finished() ? finished : lost)
                      .row(
                          dag.name(attempt.task()),
                          resources.get(attempt.resource()).name(),
                          attempt.start(),
                          attempt.end()));
      for (Resource resource : resources) {
        speeds.row(
            resource.name(),
            0,
            stepsOf(resource)
                .filter(step -> step.time() <= 0)
                .map(Step::speed)
                .reduce(0.0, (earlier, later) -> later));
        changesOf(resource).forEach(step -> speeds.row(resource.name(), step.time(), step.speed()));
      }
    }
  }

  /** How many the resources had while the workflow ran. */
  long changes() {
    return resources.stream().flatMap(this::changesOf).count();
  }

  private Stream<Step> changesOf(Resource resource) {
    return stepsOf(resource).filter(step -> step.time() > 0);
  }

  private Stream<Step> stepsOf(Resource resource) {
    return StreamSupport.stream(resource.steps().spliterator(), false)
        .takeWhile(step -> step.time() <= run.makespan())
        .toList()
        .stream();
  }
}
