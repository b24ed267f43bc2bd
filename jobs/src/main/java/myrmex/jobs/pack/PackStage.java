package myrmex.jobs.pack;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.NoPlacementException;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.colony.placement.Conflicts;
import myrmex.colony.placement.MoveOrder;
import myrmex.colony.placement.Reservation;
import myrmex.colony.placement.Spares;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.learning.demand.Estimator;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.Loads;
import myrmex.report.pack.ByForecast;
import myrmex.report.pack.HostsUsed;
import myrmex.report.pack.PackResult;
import myrmex.report.pack.Placed;
import myrmex.report.pack.RunInfo;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Packs the curves as they are known, or as the {@code forecasts} expect them, or else the sizes.
 *
 * @param from a running placement, from which only so many series may move
 * @param losses how many hosts the plan must be able to lose
 */
record PackStage(
    PackFiles files,
    SearchSettings settings,
    boolean hindsight,
    List<Path> forecasts,
    double risk,
    @Nullable Path from,
    @Nullable Integer mostMoves,
    int losses)
    implements Stage {
  static final ModelFile<PackState> CHECKPOINT =
      new ModelFile<>(PackState.class, FormatVersion.PACKING, "pack with --overwrite");

  /** The inputs, and where their loads come from. */
  private record Basis(
      PackInputs inputs,
      List<Curve> measured,
      Optional<KnownLoads> known,
      Optional<ByForecast> forecast) {}

  /** A plan, with each series' host in it. */
  private record Plan(Placed placed, int[] hostOf) {}

  @Override
  public PackResult run(Workspace workspace) throws IOException, InterruptedException {
    Basis basis = read(workspace);
    PackInputs inputs = basis.inputs();
    Plan plan = plan(inputs, workspace);
    RunInfo run =
        new RunInfo(
            files.names(
                Stream.concat(forecasts.stream(), Stream.ofNullable(from)).toList(), workspace),
            files.isSynthetic(workspace),
            settings.seed(),
            settings.used(
                inputs.largestHost(),
                files.curves(),
                mostMoves,
                forecasts.isEmpty() ? null : risk,
                null,
                null,
                null));
    return PackResult.of(
        run,
        basis.known(),
        basis.forecast(),
        plan.placed(),
        inputs.figures(plan.hostOf()),
        RightSizingFile.write(inputs, basis.measured(), workspace));
  }

  private Basis read(Workspace workspace) throws IOException {
    EstateTables tables = files.read(workspace);
    Curves source = files.curves();
    if (source == null) {
      PackInputs sizes =
          PackInputs.forPlan(tables, List.of(), PackInputs.NO_LOADS, from, workspace);
      return new Basis(sizes, List.of(), Optional.empty(), Optional.empty());
    }
    PackCurves curves = PackCurves.read(source, tables.metrics(), workspace);
    KnownLoads known = curves.withoutGaps();
    Optional<ByForecast> forecast = Optional.empty();
    Loads loads;
    if (forecasts.isEmpty()) {
      loads = known.loads();
    } else {
      HostSize size = new HostSize(tables.metrics(), tables.largest());
      ExpectedLoads expected = StoredForecast.readAll(forecasts, known, workspace);
      curves.requireSize(expected.window());
      // A series that fits no host even without headroom is refused. Headroom alone is cut off.
      Demands unused = size.demands(expected.at(Estimator.NO_HEADROOM));
      loads = expected.at(risk);
      forecast = Optional.of(new ByForecast(expected, risk, loads.seriesOver(size.capacity())));
      loads = loads.cappedAt(size.capacity());
      PlacementFiles.writeEnded(expected.window(), workspace);
    }
    PackInputs inputs = PackInputs.forPlan(tables, curves.measured(), loads, from, workspace);
    return new Basis(inputs, curves.measured(), Optional.of(known), forecast);
  }

  /** Refuses conflicts, sets spares aside, places, orders the moves, and writes the files. */
  private Plan plan(PackInputs inputs, Workspace workspace)
      throws IOException, InterruptedException {
    Demands demands = inputs.demands();
    Estate estate = inputs.estate();
    Rules rules = inputs.rules();
    Migration running =
        from == null
            ? null
            : new Migration(
                inputs.setup().home(),
                mostMoves == null ? Integer.MAX_VALUE : mostMoves,
                inputs.moveSizes());
    Conflicts.check(demands, estate, rules);

    Spares spares = losses == 0 ? null : new Spares(demands, estate, rules, losses);
    Packing packing;
    int[] hostOf;
    if (spares == null) {
      packing = place(demands, estate, rules, running, workspace);
      hostOf = packing.hostOf();
    } else {
      Reservation rest = spares.reserve(running);
      Migration left = running == null ? null : rest.migration(running);
      packing = place(rest.demands(), rest.estate(), rest.rules(), left, workspace);
      hostOf = rest.restore(packing.hostOf());
    }
    int[] spareHosts = spares == null ? new int[0] : spares.choose(hostOf);

    List<MoveOrder.Step> moves = List.of();
    if (running != null) {
      MoveOrder order =
          MoveOrder.of(demands, estate, rules, running, hostOf, running.sizes(), spareHosts);
      moves = order.steps();
      hostOf = order.hostOf();
      if (spares != null && !order.reachesTarget()) {
        spareHosts = spares.choose(hostOf);
      }
    }

    int[] hosts = write(inputs, hostOf, spareHosts, moves, workspace);
    boolean typed = inputs.tables().hosts().isFromFile();
    Spares.Bound bound =
        spares == null
            ? new Spares.Bound(packing.lowerBound(), packing.costBound())
            : spares.bound();
    return new Plan(
        new Placed(
            packing,
            demands.times().length,
            HostsUsed.of(hosts, estate, typed),
            bound.hosts(),
            bound.cost(),
            spares == null ? null : spareHosts.length,
            running == null
                ? null
                : new Placed.Moved(
                    HostsUsed.of(running.home(), estate, typed),
                    moves.size(),
                    inputs.newSeries(),
                    inputs.unknownSeries())),
        hostOf);
  }

  /** Whether the curves are packed as they are. Format version 1 knew no other way. */
  boolean isInHindsight(Workspace workspace) {
    return hindsight || workspace.continuesVersion1();
  }

  /** The one place where a placement is made. */
  private Packing place(
      Demands demands, Estate estate, Rules rules, @Nullable Migration running, Workspace workspace)
      throws IOException, InterruptedException {
    Packer packer =
        settings
            .packerFor(demands)
            .hosts(estate)
            .rules(rules)
            .tasks(workspace.tasks())
            .checkpoints(checkpoints(workspace));
    if (running != null) {
      packer.from(running);
    }
    try {
      return packer.pack(demands);
    } catch (NoPlacementException e) {
      throw Conflicts.explain(demands, estate, rules, e);
    }
  }

  /** Returns the hosts that are switched on, with the spares last. */
  private int[] write(
      PackInputs inputs,
      int[] hostOf,
      int[] spares,
      List<MoveOrder.Step> moves,
      Workspace workspace)
      throws IOException {
    int[] used = Arrays.stream(hostOf).distinct().sorted().toArray();
    int[] hosts = IntStream.concat(Arrays.stream(used), Arrays.stream(spares)).toArray();
    PlacementFiles out =
        new PlacementFiles(
            inputs,
            hostOf,
            IntStream.concat(Arrays.stream(spares), moves.stream().mapToInt(MoveOrder.Step::to)),
            workspace);
    out.writePlacement();
    out.writeHosts(
        hosts,
        losses == 0 ? List.of() : List.of("spare"),
        host -> losses == 0 ? List.of() : List.of(Arrays.binarySearch(used, host) < 0));
    out.writeLoads(used);
    if (from != null) {
      out.writeMoves(moves);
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
