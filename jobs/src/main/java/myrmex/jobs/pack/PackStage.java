package myrmex.jobs.pack;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.colony.packing.RunningPlacement;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.learning.demand.Estimator;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.Loads;
import myrmex.report.pack.PackResult;
import myrmex.report.pack.PackResult.ByForecast;
import myrmex.report.pack.RunInfo;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Packs the curves as they are known, or as the {@code forecasts} expect them.
 *
 * @param from a running placement, from which only so many series may move
 */
record PackStage(
    PackSettings settings, List<Path> forecasts, double risk, @Nullable Path from, int mostMoves)
    implements Stage {
  static final ModelFile<PackState> CHECKPOINT =
      new ModelFile<>(PackState.class, FormatVersion.PACKING, "pack with --overwrite");

  @Override
  public PackResult run(Workspace workspace) throws IOException, InterruptedException {
    HostSize size = settings.size();
    KnownLoads known =
        settings.withoutGaps(settings.read(settings.openTable(workspace), workspace));
    Optional<ByForecast> forecast = Optional.empty();
    Loads loads;
    if (forecasts.isEmpty()) {
      loads = known.loads();
    } else {
      ExpectedLoads expected = StoredForecast.readAll(forecasts, known, workspace);
      settings.requireSize(expected.window());
      // A series that fits no host even without headroom is refused. Headroom alone is cut off.
      Demands unused = size.demands(expected.at(Estimator.NO_HEADROOM));
      loads = expected.at(risk);
      forecast = Optional.of(new ByForecast(expected, risk, loads.seriesOver(size.capacity())));
      loads = loads.cappedAt(size.capacity());
      PlacementFiles.writeEnded(expected.window(), workspace);
    }
    Demands demands = size.demands(loads);
    Optional<RunningPlacement> running = readRunning(demands.series(), workspace);

    Packer packer =
        settings.packerFor(loads).tasks(workspace.tasks()).checkpoints(checkpoints(workspace));
    running.ifPresent(placement -> packer.from(placement.migration(mostMoves)));
    Packing packing = packer.pack(demands);

    PlacementFiles.write(demands, packing, running, workspace);
    RunInfo run =
        settings.runInfo(
            Stream.concat(forecasts.stream(), Stream.ofNullable(from)).toList(),
            settings.used(
                from == null ? null : mostMoves,
                forecasts.isEmpty() ? null : risk,
                null,
                null,
                null),
            workspace);
    return PackResult.of(run, known, forecast, running, packing);
  }

  private Optional<RunningPlacement> readRunning(List<String> series, Workspace workspace)
      throws IOException {
    return from == null
        ? Optional.empty()
        : Optional.of(
            UserFile.read(
                from,
                "--from",
                workspace.conf(),
                (in, name) -> new RunningPlacement(in, name, series)));
  }

  private static Checkpoints<PackState> checkpoints(Workspace workspace) throws IOException {
    Checkpoints<PackState> folder =
        new CheckpointFolder<>(workspace, CHECKPOINT::read, CHECKPOINT::write);
    folder
        .newest()
        .ifPresent(state -> workspace.progress("pack: resuming after round " + state.rounds()));
    return folder.andThen(
        state ->
            workspace.progress("pack: " + state.hosts() + " hosts after round " + state.rounds()));
  }
}
