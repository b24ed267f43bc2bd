package myrmex.jobs.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.MachineEvents;
import myrmex.etl.table.Dataset;
import myrmex.grid.resources.ModelledChanges;
import myrmex.grid.resources.Step;
import myrmex.grid.resources.TracedChanges;
import myrmex.grid.study.Scenario;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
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
      description =
          "With --trace: the load of a series. Default: cpu_pct or cpu; cores for a job log.")
  private @Nullable String metric;

  boolean isGiven() {
    if (folders.isEmpty()) {
      requireNo(metric);
    }
    return !folders.isEmpty();
  }

  /** For a command without a trace. */
  static void requireNo(@Nullable String metric) {
    if (metric != null) {
      throw new BadInputException("--metric names a column of --trace; give that too.");
    }
  }

  static void requireOneOf(List<String> tables, Path folder, Workspace workspace)
      throws IOException {
    String name = workspace.nameOf(folder);
    Paths.requireExists(folder, name, "--trace", workspace.conf());
    for (String table : tables) {
      if (has(table, folder, workspace)) {
        return;
      }
    }
    throw new BadInputException(
        "%s has no table %s with machines or tasks; --trace needs a folder that ingest wrote."
            .formatted(name, String.join(" or ", tables)));
  }

  /** A cluster or a queue is no resource, so their curves do not count. */
  private static boolean has(String table, Path folder, Workspace workspace) throws IOException {
    return new Dataset(workspace.conf(), folder)
        .files(table).stream().anyMatch(file -> !CurveTable.holdsLoad(file));
  }

  List<Path> folders() {
    return folders;
  }

  boolean isSynthetic(Workspace workspace) throws IOException {
    for (Path folder : folders) {
      if (Summaries.saySynthetic(folder, workspace.conf())) {
        return true;
      }
    }
    return false;
  }

  /** Each table comes from the first folder that has a usable one. */
  TracedChanges read(Scenario scenario, TimeRange range, Workspace workspace)
      throws IOException, InterruptedException {
    List<List<Step>> loads = List.of();
    for (Path folder : having(CurveTable.SERIES, workspace)) {
      if (loads.isEmpty()) {
        loads =
            LoadSample.tracksOf(
                folder, metric, range, scenario.number(ModelledChanges.LOWEST_SHARE), workspace);
      }
    }
    List<Path> withMachines = having(MachineEvents.NAME, workspace);
    List<List<Step>> machines =
        withMachines.isEmpty()
            ? List.of()
            : MachineTracks.of(withMachines.get(0), range, workspace);
    if (loads.isEmpty() && machines.isEmpty()) {
      throw LoadSample.tooShort(folders.get(0), range, workspace);
    }
    return new TracedChanges(loads, machines, scenario);
  }

  private List<Path> having(String table, Workspace workspace) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path folder : folders) {
      requireOneOf(List.of(CurveTable.SERIES, MachineEvents.NAME), folder, workspace);
      if (has(table, folder, workspace)) {
        StoredTables.requireWhole(workspace, folder, table, workspace.nameOf(folder));
        found.add(folder);
      }
    }
    return found;
  }
}
