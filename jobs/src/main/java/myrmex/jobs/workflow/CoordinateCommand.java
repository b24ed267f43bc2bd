package myrmex.jobs.workflow;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import myrmex.workflows.coordinator.Coordinator;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code workflow coordinate} command. */
@Command(
    name = "coordinate",
    description = "Runs a coordinator's workflow for every time that is due and has its data.",
    footer = {
      "%nExample:",
      "  myrmex workflow coordinate --app workflows/apps/daily --config site.properties --out nightly"
    })
final class CoordinateCommand extends RunnerCommand {
  private static final Duration POLL = Duration.ofSeconds(5);

  @Option(
      names = "--follow",
      description =
          "Stay until the coordinator's end, waiting for times and data. Default: exit when nothing more can be done now.")
  private boolean follow;

  @Override
  Runner load(Path app, JobProperties properties, RunnerContext context) throws IOException {
    Coordinator coordinator = Coordinator.load(app, properties, context);
    return journal ->
        coordinator.run(journal, Clock.systemUTC(), follow ? Optional.of(POLL) : Optional.empty());
  }
}
