package myrmex.jobs.pack;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.estate.Rules;
import myrmex.colony.estate.RunningPlacement;
import myrmex.colony.packing.Demands;
import myrmex.colony.placement.HostScore;
import myrmex.colony.placement.LossCheck;
import myrmex.colony.risk.History;
import myrmex.colony.risk.Outlook;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.MeasuredLoads;
import myrmex.learning.demand.PastLoads;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.CsvFolder;
import myrmex.report.pack.CheckResult;
import myrmex.report.pack.HostsUsed;
import myrmex.report.pack.Remarks;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Replays the measured curves, or else the sizes, on a placement.
 *
 * @param losses how many hosts it should be able to lose
 */
record CheckStage(PackFiles files, Path placement, int losses, long seed) implements Stage {
  @Override
  public CheckResult run(Workspace workspace) throws IOException, InterruptedException {
    EstateTables tables = files.read(workspace);
    Curves source = files.curves();
    PackCurves read = source == null ? null : PackCurves.read(source, tables.metrics(), workspace);
    List<Curve> curves = read == null ? List.of() : read.measured();
    MeasuredLoads all = MeasuredLoads.of(curves);
    Demands.requireSize(curves.size(), tables.metrics().size(), all.times().length);
    PackInputs inputs =
        PackInputs.forCheck(
            tables,
            curves,
            source == null ? PackInputs.NO_LOADS : all.loads(),
            placement,
            workspace);
    RunningPlacement running = Objects.requireNonNull(inputs.running());
    MeasuredLoads placed =
        MeasuredLoads.of(
            curves.stream().filter(curve -> running.hostOf().containsKey(curve.name())).toList());
    int steps = source == null ? 1 : placed.times().length;
    if (steps == 0) {
      throw new BadInputException(running.file() + " places no series that has a curve.");
    }

    Estate estate = inputs.estate();
    int[] hostOf = inputs.setup().home();
    int[] hosts = hostsOf(running, estate);
    List<HostScore> scores = HostScore.of(Arrays.stream(hosts), inputs.demands(), estate, hostOf);
    PlacementFiles out = new PlacementFiles(inputs, hostOf, IntStream.empty(), workspace);
    Map<Integer, Double> expected = read == null ? Map.of() : expected(read, inputs);
    write(scores, steps, expected, out);

    HostsUsed used = HostsUsed.of(hosts, estate, tables.hosts().isFromFile());
    long overloaded = scores.stream().mapToLong(HostScore::overloadedSteps).sum();
    List<Rules.Rule> broken = inputs.rules().brokenBy(hostOf, estate).toList();
    List<CheckResult.BrokenRule> named =
        broken.stream()
            .map(
                rule ->
                    new CheckResult.BrokenRule(
                        rule.text(), rule.brokenOn(hostOf, estate).mapToObj(out::nameOf).toList()))
            .toList();
    writeBroken(named, workspace);
    return new CheckResult(
        files.names(List.of(placement), workspace),
        files.isSynthetic(workspace),
        tables.metrics(),
        inputs.largestHost().capacity(),
        source == null ? Remarks.SIZES : "the curves as they were measured",
        hostOf.length - inputs.newSeries(),
        steps,
        placed.gaps(),
        used.count(),
        used.cost(),
        used.byType(),
        (double) overloaded / ((long) used.count() * steps),
        overloaded,
        expected.isEmpty()
            ? null
            : expected.values().stream().mapToDouble(Double::doubleValue).sum() / used.count(),
        (int) scores.stream().filter(HostScore::isAtRisk).count(),
        scores.stream()
            .limit(CheckResult.MOST_LISTED)
            .map(
                score ->
                    new CheckResult.Host(
                        out.nameOf(score.host()),
                        (double) score.overloadedSteps() / steps,
                        expected.get(score.host()),
                        score.headroom(),
                        tables.metrics().get(score.tightest())))
            .toList(),
        broken.size(),
        named.stream().limit(CheckResult.MOST_LISTED).toList(),
        inputs.newSeries(),
        inputs.unknownSeries(),
        failover(inputs, out),
        inputs.figures(hostOf),
        RightSizingFile.write(inputs, curves, workspace));
  }

  /**
   * Each host's expected overload after the curves, as a plan has it. Empty if they are too short,
   * or if one lacks a metric altogether.
   */
  private Map<Integer, Double> expected(PackCurves read, PackInputs inputs) {
    if (!read.measured().stream().allMatch(KnownLoads::hasEveryMetric)) {
      return Map.of();
    }
    KnownLoads known = read.withoutGaps();
    PlanningWindow window =
        PlanningWindow.of(known.curves(), known.lastTime(), PlanningWindow.usualSeconds(known));
    PastLoads past = PastLoads.of(known, read.measured(), window.active());
    History history =
        PlanBasis.historyOf(past, known, past.loads().series(), inputs.tables().vms());
    if (!history.isLongEnough()) {
      return Map.of();
    }
    List<String> series = inputs.demands().series();
    Map<String, Integer> hostOf = new HashMap<>();
    IntStream.range(0, series.size())
        .forEach(one -> hostOf.put(series.get(one), inputs.setup().home()[one]));
    return Outlook.of(history, inputs.estate(), window.seconds(), RiskOptions.USUAL_OVERLOAD, seed)
        .riskByHost(
            past.loads().series().stream()
                .mapToInt(name -> hostOf.getOrDefault(name, Estate.NONE))
                .toArray(),
            inputs.estate());
  }

  /** Also those whose series are all unknown: they are switched on all the same. */
  private static int[] hostsOf(RunningPlacement running, Estate estate) {
    Set<String> names = Set.copyOf(running.hostOf().values());
    return IntStream.range(0, estate.named().size())
        .filter(host -> names.contains(estate.named().get(host).name()))
        .toArray();
  }

  private static void write(
      List<HostScore> scores, int steps, Map<Integer, Double> expected, PlacementFiles out)
      throws IOException {
    int[] worstFirst = scores.stream().mapToInt(HostScore::host).toArray();
    Map<Integer, HostScore> byHost =
        scores.stream().collect(Collectors.toMap(HostScore::host, score -> score));
    int columns = expected.isEmpty() ? 4 : 5;
    out.writeHosts(
        worstFirst,
        List.of("overload", "overloaded_steps", "headroom", "at_risk", "expected_overload")
            .subList(0, columns),
        host -> {
          HostScore score = Objects.requireNonNull(byHost.get(host));
          return List.<Object>of(
                  (double) score.overloadedSteps() / steps,
                  score.overloadedSteps(),
                  CsvFolder.known(score.headroom()),
                  score.isAtRisk(),
                  PlacementFiles.estimate(expected.getOrDefault(host, 0.0)))
              .subList(0, columns);
        });
    out.writeLoads(worstFirst);
  }

  private static void writeBroken(List<CheckResult.BrokenRule> broken, Workspace workspace)
      throws IOException {
    if (!broken.isEmpty()) {
      try (CsvOutput csv = workspace.createCsv("broken-rules.csv", List.of("rule", "host"))) {
        broken.forEach(rule -> rule.hosts().forEach(host -> csv.row(rule.rule(), host)));
      }
    }
  }

  private CheckResult.@Nullable Failover failover(PackInputs inputs, PlacementFiles out) {
    if (losses == 0) {
      return null;
    }
    LossCheck check =
        LossCheck.of(
            inputs.demands(), inputs.estate(), inputs.rules(), inputs.setup().home(), losses);
    return new CheckResult.Failover(
        losses, check.survives(), Arrays.stream(check.notCovered()).mapToObj(out::nameOf).toList());
  }
}
