package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** The colony beside list scheduling, HEFT and CP-SAT, on shared VMs and on workflows. */
public final class Makespans {
  static final int SHARED_SECONDS = 10;
  private static final int WORKFLOW_SECONDS = 3;

  /** Nearer than this, two makespans are level: CP-SAT's times are rounded to a millionth each. */
  private static final double LEVEL = 1e-4;

  private static final List<String> WORKFLOWS =
      List.of(
          "CyberShake_100.xml.gz",
          "Epigenomics_100.xml.gz",
          "Inspiral_100.xml.gz",
          "Montage_100.xml.gz",
          "Sipht_100.xml.gz",
          "Epigenomics_997.xml.gz",
          "Montage_1000.xml.gz",
          "wfformat-1.5/1000genome-chameleon-12ch-100k-001.json.gz",
          "wfformat-1.5/bacass-dirt02-001.json.gz",
          "wfformat-1.5/epigenomics-chameleon-hep-3seq-100k-001.json.gz",
          "wfformat-1.5/montage-chameleon-2mass-005d-001.json.gz");

  private Makespans() {}

  /** One VM of each of the default fleet's types. */
  static List<Vm> smallFleet(Bench bench) throws IOException {
    return Vm.fleet(bench, 1, 1, 1, 1, 1, 1);
  }

  public static Duration expectedOfShared(Bench bench) {
    return expected(bench, GoogleBatch.Slice.values().length + 1, SHARED_SECONDS, 3);
  }

  public static Duration expectedOfWorkflows(Bench bench) {
    return expected(bench, 2 * WORKFLOWS.size(), WORKFLOW_SECONDS, 2);
  }

  private static Duration expected(Bench bench, int cases, int seconds, int heuristics) {
    return bench
        .searchTime(seconds, cases)
        .plus(bench.peerTime(seconds, cases))
        .plusSeconds(Math.round(Runs.START_SECONDS * cases * (heuristics + bench.seeds())));
  }

  public static String shared(Bench bench) throws IOException, InterruptedException {
    GoogleBatch google = new GoogleBatch(bench);
    List<Case> cases = new ArrayList<>();
    for (GoogleBatch.Slice slice : GoogleBatch.Slice.values()) {
      cases.add(google.slice(slice));
    }
    cases.add(google.whole());
    return compare(bench, cases, SHARED_SECONDS, List.of("longest-first", "min-min", "heft"));
  }

  public static String workflows(Bench bench) throws IOException, InterruptedException {
    List<Case> cases = new ArrayList<>();
    for (List<Vm> fleet : List.of(smallFleet(bench), Vm.fleet(bench))) {
      for (String file : WORKFLOWS) {
        cases.add(Case.ofWorkflow(bench, file, fleet));
      }
    }
    return compare(bench, cases, WORKFLOW_SECONDS, List.of("heft", "min-min"));
  }

  private static String compare(Bench bench, List<Case> cases, int seconds, List<String> heuristics)
      throws IOException, InterruptedException {
    Table table =
        new Table(
            Stream.of(
                    Stream.of("Instance", "Bound", "Colony's makespan", "Colony"),
                    heuristics.stream().map(name -> "`" + name + "`"),
                    Stream.of("CP-SAT", "CP-SAT's bound", "CP-SAT's time"))
                .flatMap(names -> names)
                .toArray(String[]::new));
    int ahead = 0;
    List<String> behind = new ArrayList<>();
    for (Case instance : cases) {
      Runs runs = new Runs(bench, instance);
      List<Trial> colony = runs.search(seconds);
      List<Trial> lists = new ArrayList<>();
      int best = 0;
      for (String heuristic : heuristics) {
        lists.add(runs.heuristic(heuristic));
        if (lists.get(lists.size() - 1).finalMakespan() < lists.get(best).finalMakespan()) {
          best = lists.size() - 1;
        }
      }
      List<Trial> cpSat = runs.cpSat(seconds, heuristics.get(best));
      table.row(row(instance, colony, lists, cpSat));
      double own = Table.mean(Runs.each(colony, Trial::finalMakespan));
      double peer =
          Table.mean(
              Runs.each(cpSat.isEmpty() ? List.of(lists.get(best)) : cpSat, Trial::finalMakespan));
      ahead += own < peer * (1 - LEVEL) ? 1 : 0;
      if (own > peer * (1 + LEVEL)) {
        behind.add(instance.name());
      }
    }
    return table
        + "\nAgainst the best of the others, the colony is ahead on %d, level to 0.01%% on %d, and behind on %d%s.\n"
            .formatted(
                ahead,
                cases.size() - ahead - behind.size(),
                behind.size(),
                behind.isEmpty() ? "" : ": " + String.join("; ", behind));
  }

  private static Object[] row(
      Case instance, List<Trial> colony, List<Trial> lists, List<Trial> cpSat) {
    double bound =
        Runs.bound(
            Stream.concat(colony.stream(), lists.stream()).toList(), cpSat, Trial::finalMakespan);
    List<Object> cells = new ArrayList<>(List.of(instance.name(), Table.seconds(bound)));
    cells.add(Table.seconds(Runs.each(colony, Trial::finalMakespan)));
    cells.add(Runs.gap(colony, Trial::finalMakespan, bound));
    lists.forEach(trial -> cells.add(Runs.gap(List.of(trial), Trial::finalMakespan, bound)));
    if (cpSat.isEmpty()) {
      cells.add(
          String.format(
              Locale.ROOT, "not built: %,d optional intervals", CpSatSchedule.intervals(instance)));
      cells.addAll(List.of("", ""));
    } else {
      cells.add(Runs.gap(cpSat, Trial::finalMakespan, bound));
      double[] bounds = Runs.each(cpSat, Trial::bound);
      cells.add(Table.mean(bounds) > 0 ? Table.seconds(bounds) : "none in time");
      cells.add(Table.seconds(Runs.each(cpSat, Trial::seconds)));
    }
    return cells.toArray();
  }
}
