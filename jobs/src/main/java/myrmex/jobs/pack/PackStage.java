package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packing;
import myrmex.colony.placement.MoveOrder;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.report.pack.HostsUsed;
import myrmex.report.pack.PackResult;
import myrmex.report.pack.Placed;
import myrmex.report.pack.RunInfo;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Plans for the time after the curves, or packs them in hindsight, or else packs the sizes.
 *
 * @param from a running placement, from which only so many series may move
 * @param losses how many hosts the plan must be able to lose
 */
record PackStage(
    PackFiles files,
    SearchSettings settings,
    RiskOptions.Aim aim,
    @Nullable Path from,
    @Nullable Integer mostMoves,
    int losses)
    implements Stage {
  static final ModelFile<PackState> CHECKPOINT =
      new ModelFile<>(PackState.class, FormatVersion.PACKING, "pack with --overwrite");

  @Override
  public PackResult run(Workspace workspace) throws IOException, InterruptedException {
    PlanBasis basis = PlanBasis.read(files, aim, from, settings.seed(), workspace);
    PackInputs inputs = basis.inputs();
    Estate estate = inputs.estate();
    Migration running =
        from == null
            ? null
            : new Migration(
                inputs.setup().home(),
                mostMoves == null ? Integer.MAX_VALUE : mostMoves,
                inputs.moveSizes());
    long started = System.nanoTime();
    EstatePlanner planner =
        new EstatePlanner(basis, settings, losses, workspace.tasks(), checkpoints(workspace));
    EstatePlanner.Plan plan = planner.plan(running);
    double seconds = (System.nanoTime() - started) / 1e9;

    Optional<SortedMap<Integer, Double>> risks =
        basis.outlook().map(outlook -> outlook.riskByHost(plan.hostOf(), estate));
    int[] hosts = write(inputs, plan, risks, workspace);
    boolean typed = inputs.tables().hosts().isFromFile();
    Packing packing = plan.found().packing();
    Placed placed =
        new Placed(
            inputs.demands().size(),
            inputs.demands().times().length,
            HostsUsed.of(hosts, estate, typed),
            plan.bound().hosts(),
            plan.bound().cost(),
            planner.baselines(packing),
            packing.device(),
            basis.outlook().isPresent() ? seconds : packing.seconds(),
            losses == 0 ? null : plan.spares().length,
            running == null
                ? null
                : new Placed.Moved(
                    HostsUsed.of(running.home(), estate, typed),
                    plan.moves().size(),
                    inputs.newSeries(),
                    inputs.unknownSeries()),
            risks.flatMap(
                byHost ->
                    plan.found()
                        .risk()
                        .map(
                            risk ->
                                new Placed.Risk(
                                    List.copyOf(byHost.values()),
                                    risk,
                                    inputs.demands().series()))));
    RunInfo run =
        new RunInfo(
            files.names(
                Stream.concat(aim.forecasts().stream(), Stream.ofNullable(from)).toList(),
                workspace),
            files.isSynthetic(workspace),
            settings.seed(),
            settings.used(
                inputs.largestHost(),
                files.curves(),
                mostMoves,
                basis.ahead().isPresent() ? aim.overload() : null,
                null,
                null,
                null));
    return PackResult.of(
        run,
        basis.known(),
        basis.ahead(),
        placed,
        inputs.figures(plan.hostOf()),
        RightSizingFile.write(inputs, basis.measured(), workspace));
  }

  /** Returns the hosts that are switched on, with the spares last. */
  private int[] write(
      PackInputs inputs,
      EstatePlanner.Plan plan,
      Optional<SortedMap<Integer, Double>> risks,
      Workspace workspace)
      throws IOException {
    int[] used = Arrays.stream(plan.hostOf()).distinct().sorted().toArray();
    int[] hosts = IntStream.concat(Arrays.stream(used), Arrays.stream(plan.spares())).toArray();
    PlacementFiles out =
        new PlacementFiles(
            inputs,
            plan.hostOf(),
            IntStream.concat(
                Arrays.stream(plan.spares()), plan.moves().stream().mapToInt(MoveOrder.Step::to)),
            workspace);
    List<String> further = new ArrayList<>(losses == 0 ? List.of() : List.of("spare"));
    risks.ifPresent(unused -> further.add("expected_overload"));
    out.writePlacement();
    out.writeHosts(
        hosts,
        further,
        host -> {
          List<Object> cells =
              new ArrayList<>(
                  losses == 0 ? List.of() : List.of(Arrays.binarySearch(used, host) < 0));
          risks.ifPresent(
              byHost -> cells.add(PlacementFiles.estimate(byHost.getOrDefault(host, 0.0))));
          return cells;
        });
    out.writeLoads(used);
    if (from != null) {
      out.writeMoves(plan.moves());
    }
    return hosts;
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
