package myrmex.benchmarks.pack;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.benchmarks.grid.GridDefaults;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.pack.ReplayedCurves.Score;

/** {@code pack} by default, replayed on the time that followed; and its backtest. */
public final class PlansAhead {
  private static final String HEAP = "2g";
  private static final long DAY = 86_400;
  private static final long WEEK = 7 * DAY;
  private static final long BITBRAINS_START = 1_372_629_600;
  private static final long TORQUE_START = 1_464_739_200;
  private static final long QUANAH_START = 1_587_750_900;

  /** One case: for each seed a plan, its estimate and its time; and the peer. */
  private record Outcome(List<Score> plans, double[] expected, double[] seconds, Score peaks) {}

  private final Bench bench;
  private final Table table =
      new Table(
          "Planned for",
          "Hosts",
          "Expected overload",
          "Overloaded",
          "Worst seed",
          "Whole process",
          "First fit by peaks",
          "Its overload");

  private PlansAhead(Bench bench) {
    this.bench = bench;
  }

  public static String replayed(Bench bench) throws IOException, InterruptedException {
    PlansAhead plans = new PlansAhead(bench);
    plans.google();
    plans.bitbrains();
    plans.quanah();
    plans.power();
    plans.torque();
    return plans.table.toString();
  }

  private void google() throws IOException, InterruptedException {
    Path first = bench.data("vms/google-day-1.csv.gz");
    Path second = bench.data("vms/google-day-2.csv.gz");
    Path tables = ingest(first);
    List<String> metrics = List.of("cpu_pct", "memory_pct");
    for (int size : List.of(400, 250, 600)) {
      List<Integer> capacity = List.of(size, size);
      add(
          "Google, day 2, hosts of " + size,
          measure(
              tables,
              new ReplayedCurves(first, metrics, capacity, 0, DAY),
              new ReplayedCurves(second, metrics, capacity, 0, 2 * DAY)));
    }
  }

  private void bitbrains() throws IOException, InterruptedException {
    Path file = bench.data("vms/bitbrains-2013-07.csv.gz");
    Path tables = ingest(file);
    List<ReplayedCurves> weeks =
        IntStream.range(0, 4)
            .mapToObj(
                week ->
                    new ReplayedCurves(
                        file,
                        List.of("cpu_mhz", "memory_mb"),
                        List.of(41_600, 131_072),
                        BITBRAINS_START + week * WEEK,
                        BITBRAINS_START + (week + 1) * WEEK))
            .toList();
    List<Outcome> outcomes = new ArrayList<>();
    for (int week = 1; week < weeks.size(); week++) {
      outcomes.add(measure(tables, weeks.get(week - 1), weeks.get(week)));
      add("Bitbrains, week " + (week + 1), outcomes.get(week - 1));
    }
    add("Bitbrains, the three together", together(outcomes));
  }

  /** Its servers stand in for VMs. */
  private void quanah() throws IOException, InterruptedException {
    Path file =
        ReplayedCurves.export(
            "SELECT node AS series, time, cpu_pct FROM %s",
            bench.data("telemetry/quanah-72h.csv.gz"), bench.scratch("load.csv"));
    add("Quanah's load, day 3", split(file, "cpu_pct", 1450, QUANAH_START + 2 * DAY, 2 * DAY, DAY));
  }

  /** The servers that report it, on circuits of 5 kW. */
  private void power() throws IOException, InterruptedException {
    Path file =
        ReplayedCurves.export(
            "SELECT node AS series, time, power_w FROM %s WHERE power_w IS NOT NULL",
            bench.data("telemetry/quanah-72h.csv.gz"), bench.scratch("power.csv"));
    add(
        "Quanah's power, day 3",
        split(file, "power_w", 5000, QUANAH_START + 2 * DAY, 2 * DAY, DAY));
  }

  /** The cores in use on each node of a batch cluster stand in for a VM's. */
  private void torque() throws IOException, InterruptedException {
    Path file =
        ReplayedCurves.export(
            "SELECT series, time, cores FROM %s WHERE kind = 'node'",
            ingest(bench.data("pbs/torque-month")).resolve("series/*.parquet"),
            bench.scratch("nodes.csv"));
    add("Torque's nodes, week 4", split(file, "cores", 150, TORQUE_START + 3 * WEEK, WEEK, WEEK));
  }

  /** One metric of one file, with so many seconds before the cut for the peer, and after it. */
  private Outcome split(Path file, String metric, int size, long cut, long before, long after)
      throws IOException, InterruptedException {
    return measure(
        ingest(file),
        new ReplayedCurves(file, List.of(metric), List.of(size), cut - before, cut),
        new ReplayedCurves(file, List.of(metric), List.of(size), cut, cut + after));
  }

  private Path ingest(Path file) throws IOException, InterruptedException {
    return bench.myrmex(HEAP, "ingest", "--input", file).folder();
  }

  /** The plans have all the history up to the end of {@code last}, and the peer has only that. */
  private Outcome measure(Path tables, ReplayedCurves last, ReplayedCurves next)
      throws IOException, InterruptedException {
    List<Bench.Run> runs = new ArrayList<>();
    List<Score> scores = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      Bench.Run run =
          bench.myrmex(
              HEAP,
              "pack",
              "--input=" + tables,
              "--until=" + (last.until() - 1),
              "--metrics=" + String.join(",", last.metrics()),
              "--capacity="
                  + last.capacity().stream().map(String::valueOf).collect(Collectors.joining(",")),
              "--time=" + bench.timeOption(10),
              "--seed=" + seed);
      runs.add(run);
      scores.add(next.replay(run.folder().resolve("placement.csv")));
    }
    return new Outcome(
        scores,
        Bench.Run.figures(runs, "/expected_overload"),
        runs.stream().mapToDouble(Bench.Run::seconds).toArray(),
        next.replay(Files.write(bench.scratch("by-peaks.csv"), last.firstFitByPeaks())));
  }

  /** Hosts and times add up, and shares weigh by their hosts. */
  private Outcome together(List<Outcome> parts) {
    return new Outcome(
        IntStream.range(0, bench.seeds())
            .mapToObj(seed -> sum(parts.stream().map(part -> part.plans.get(seed))))
            .toList(),
        IntStream.range(0, bench.seeds())
            .mapToDouble(
                seed ->
                    sum(parts.stream()
                            .map(
                                part ->
                                    new Score(part.plans.get(seed).hosts(), part.expected[seed])))
                        .overload())
            .toArray(),
        IntStream.range(0, bench.seeds())
            .mapToDouble(seed -> parts.stream().mapToDouble(part -> part.seconds[seed]).sum())
            .toArray(),
        sum(parts.stream().map(Outcome::peaks)));
  }

  private static Score sum(Stream<Score> scores) {
    return scores
        .reduce(
            (one, other) ->
                new Score(
                    one.hosts() + other.hosts(),
                    (one.overload() * one.hosts() + other.overload() * other.hosts())
                        / (one.hosts() + other.hosts())))
        .orElseThrow();
  }

  private void add(String name, Outcome outcome) {
    table.row(
        name,
        Table.number(1, of(outcome, Score::hosts)),
        Table.percent(Table.mean(outcome.expected)),
        Table.percent(of(outcome, Score::overload)),
        Table.percent(outcome.plans.stream().mapToDouble(Score::overload).max().orElseThrow()),
        Table.seconds(Table.mean(outcome.seconds)),
        outcome.peaks.hosts(),
        Table.percent(outcome.peaks.overload()));
  }

  private static double[] of(Outcome outcome, ToDoubleFunction<Score> figure) {
    return outcome.plans.stream().mapToDouble(figure).toArray();
  }

  public static String backtest(Bench bench) throws IOException, InterruptedException {
    Path tables = GridDefaults.curves(bench);
    List<Bench.Run> runs = new ArrayList<>();
    while (runs.size() < bench.seeds()) {
      runs.add(
          bench.myrmex(
              HEAP,
              "pack",
              "--input=" + tables,
              "--metrics=cpu_pct,memory_pct",
              "--capacity=400,400",
              "--backtest",
              "--overload=1%,0.1%",
              "--time=" + bench.timeOption(40),
              "--epochs=" + bench.scaled(10),
              "--seed=" + (runs.size() + 1)));
    }
    Table table = new Table("Method", "Risk", "Hosts", "Overloaded host-steps");
    JsonNode plans = runs.get(0).summary().required("backtest");
    for (int plan = 0; plan < plans.size(); plan++) {
      table.row(
          "`" + plans.get(plan).required("method").asText() + "`",
          Table.number(1, 100 * plans.get(plan).required("risk").asDouble()) + "%",
          Table.number(0, Bench.Run.figures(runs, "/backtest/" + plan + "/hosts")),
          Table.percent(Bench.Run.figures(runs, "/backtest/" + plan + "/overloaded_share")));
    }
    return table.toString();
  }
}
