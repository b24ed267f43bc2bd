package myrmex.jobs.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.etl.CurveTable;
import myrmex.etl.MachineEvents;
import myrmex.etl.TableFolder;
import myrmex.grid.resources.Step;
import myrmex.jobs.ingest.StoredTables;
import myrmex.jobs.stage.Paths;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that take the resources' changes from ingested tables. */
final class TraceOptions {
  @Option(
      names = "--trace",
      paramLabel = "INGESTED",
      description =
          "Resources follow the series and machine_events in this folder, in place of the model. Give it twice to take each from its own.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "With --trace: the load of a series. Default: cpu_pct or cpu.")
  private @Nullable String metric;

  boolean isGiven() {
    if (metric != null && folders.isEmpty()) {
      throw new BadInputException("--metric names a column of --trace; give that too.");
    }
    return !folders.isEmpty();
  }

  List<Path> folders() {
    return folders;
  }

  boolean isSynthetic(Workspace workspace) throws IOException {
    for (Path folder : folders) {
      if (Summary.saysSynthetic(folder, workspace.conf())) {
        return true;
      }
    }
    return false;
  }

  /** None if no folder has series. */
  List<List<Step>> loads(double lowestShare, Workspace workspace)
      throws IOException, InterruptedException {
    Optional<Path> folder = firstWith(CurveTable.SERIES, workspace);
    return folder.isEmpty()
        ? List.of()
        : LoadOffers.tracksOf(folder.get(), metric, lowestShare, workspace);
  }

  /** None if no folder has machine events. */
  List<List<Step>> machines(Workspace workspace) throws IOException {
    Optional<Path> folder = firstWith(MachineEvents.NAME, workspace);
    return folder.isEmpty() ? List.of() : MachineTracks.of(folder.get(), workspace);
  }

  private Optional<Path> firstWith(String table, Workspace workspace) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path folder : folders) {
      String name = workspace.nameOf(folder);
      Paths.requireExists(folder, name, "--trace", workspace.conf());
      TableFolder tables = new TableFolder(workspace.conf(), folder);
      if (!tables.has(CurveTable.SERIES) && !tables.has(MachineEvents.NAME)) {
        throw new BadInputException(
            name
                + " has neither series nor machine_events; --trace needs a folder that ingest wrote.");
      }
      if (tables.has(table)) {
        StoredTables.requireWhole(workspace, folder, table, name);
        found.add(folder);
      }
    }
    return found.stream().findFirst();
  }
}
