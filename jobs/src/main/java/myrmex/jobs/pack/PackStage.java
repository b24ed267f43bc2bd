package myrmex.jobs.pack;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.core.FormatVersion;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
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
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Map<String, Object> more = new TreeMap<>(forecasts.isEmpty() ? Map.of() : Map.of("risk", risk));
    if (from != null) {
      more.put("max_moves", mostMoves);
    }
    Summary summary =
        settings.summary(
            "pack",
            Stream.concat(forecasts.stream(), Stream.ofNullable(from)).toList(),
            more,
            workspace);
    Demands demands = read(workspace, summary);
    RunningPlacement running =
        from == null
            ? null
            : UserFile.read(
                from,
                "--from",
                workspace.conf(),
                (in, name) -> new RunningPlacement(in, name, demands.series()));
    Packer packer = resumable(settings.packerFor(demands), workspace);
    Packing packing =
        (running == null ? packer : packer.from(running.migration(mostMoves))).pack(demands);
    List<String> hosts =
        running == null
            ? IntStream.range(0, packing.hosts()).mapToObj(Integer::toString).toList()
            : running.namesFor(packing.hostOf());
    new PlacementFiles(demands, packing.hostOf(), hosts).write(workspace);
    describe(demands, packing, summary);
    if (running != null) {
      running.report(packing.hostOf(), workspace, summary);
    }
    return new Reports(new PackTool().chapters()).addOwnTo(summary, workspace);
  }

  private Demands read(Workspace workspace, Summary summary) throws IOException {
    HostSize size = settings.size();
    KnownLoads known =
        new KnownLoads(
            size,
            KnownLoads.read(
                settings.curves(), size.select(settings.curves().open(workspace)), workspace));
    known.addGapsTo(summary);
    if (!forecasts.isEmpty()) {
      return Tomorrow.forecast(known, size, forecasts, risk, workspace, summary);
    }
    summary.remark("basis", "the whole curves, known in advance");
    return known.demands();
  }

  private static Packer resumable(Packer packer, Workspace workspace) throws IOException {
    CheckpointFolder<PackState> checkpoints =
        new CheckpointFolder<>(workspace, CHECKPOINT::read, CHECKPOINT::write);
    checkpoints
        .newest()
        .ifPresent(
            state -> {
              workspace.progress("pack: resuming after round " + state.rounds());
              packer.resume(state);
            });
    return packer
        .islands(PackIslandMapper.inJobs(workspace))
        .listener(
            state -> {
              checkpoints.save(state);
              workspace.progress("pack: " + state.hosts() + " hosts after round " + state.rounds());
            });
  }

  private static void describe(Demands demands, Packing packing, Summary summary) {
    summary
        .put("series", demands.size())
        .put("steps", demands.times().length)
        .put("hosts", packing.hosts())
        .put("lower_bound", packing.lowerBound())
        .put("gap", (double) packing.hosts() / packing.lowerBound() - 1)
        .put(
            "baselines",
            new TreeMap<>(Map.of("ffd_peaks", packing.byPeaks(), "ffd_curves", packing.byCurves())))
        .put("device", packing.device())
        .put("search_seconds", packing.seconds())
        .show("series", demands.size())
        .show("hosts", packing.hosts())
        .show(
            "lower bound",
            packing.lowerBound()
                + (packing.lowerBound() == packing.hosts() ? ", so this is optimal" : ""))
        .show("first fit, by curves", packing.byCurves())
        .show("first fit, by peaks", packing.byPeaks())
        .show(
            "search",
            String.format(Locale.ROOT, "%.1f s on %s", packing.seconds(), packing.device()));
  }
}
