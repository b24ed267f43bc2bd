package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** What each mechanism is worth on shared VMs and on workflows. */
public final class SharedAblation {
  private static final int SYNTHETIC_TASKS = 100_000;
  private static final int BATCH_SECONDS = 5;
  private static final int SLICE_SECONDS = 2;
  private static final int WORKFLOW_SECONDS = 1;
  private static final List<GoogleBatch.Slice> SLICES =
      List.of(GoogleBatch.Slice.HUNDRED, GoogleBatch.Slice.THOUSAND);
  private static final List<String> WORKFLOWS =
      List.of("CyberShake_100.xml.gz", "Inspiral_100.xml.gz", "Montage_100.xml.gz");

  private record Variant(String label, String options) {}

  private static final List<Variant> VARIANTS =
      List.of(
          new Variant("All four", "--ants-only"),
          new Variant("No seeding", "--ants-only --without seeding"),
          new Variant("No neighbours", "--ants-only --without neighbours"),
          new Variant("No backward ants", "--ants-only --without bidirectional"),
          new Variant("No prices", "--ants-only --without prices"),
          new Variant("None", "--ants-only --without seeding,neighbours,bidirectional,prices"),
          new Variant("`local-search`", "--ants-only --algorithm local-search"));

  private SharedAblation() {}

  public static Duration expected(Bench bench) {
    int search =
        2 * BATCH_SECONDS + SLICES.size() * SLICE_SECONDS + WORKFLOWS.size() * WORKFLOW_SECONDS;
    int processes = (2 + SLICES.size() + WORKFLOWS.size()) * VARIANTS.size() * bench.seeds();
    return bench
        .searchTime(search, VARIANTS.size())
        .plusSeconds(Math.round(Runs.START_SECONDS * processes));
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            Stream.concat(Stream.of("Instance", "Time"), VARIANTS.stream().map(Variant::label))
                .toArray(String[]::new));
    GoogleBatch google = new GoogleBatch(bench);
    table.row(row(bench, google.whole(), BATCH_SECONDS));
    int tasks = bench.scaled(SYNTHETIC_TASKS);
    List<Vm> fleet = Vm.fleet(bench, 20, 24, 24, 16, 10, 6);
    String name = "Synthetic, " + Table.count(tasks) + " tasks on " + fleet.size() + " VMs";
    table.row(row(bench, Case.of(bench, name, SharedMillion.jobs(tasks), fleet), BATCH_SECONDS));
    for (GoogleBatch.Slice slice : SLICES) {
      table.row(row(bench, google.slice(slice), SLICE_SECONDS));
    }
    for (String file : WORKFLOWS) {
      table.row(
          row(bench, Case.ofWorkflow(bench, file, Makespans.smallFleet(bench)), WORKFLOW_SECONDS));
    }
    return table.toString();
  }

  private static Object[] row(Bench bench, Case instance, int seconds)
      throws IOException, InterruptedException {
    Runs runs = new Runs(bench, instance);
    List<List<Trial>> trials = new ArrayList<>();
    for (Variant variant : VARIANTS) {
      trials.add(runs.search(seconds, variant.options().split(" ", -1)));
    }
    double bound =
        Runs.bound(trials.stream().flatMap(List::stream).toList(), List.of(), Trial::finalMakespan);
    return Stream.concat(
            Stream.of(instance.name(), seconds + " s"),
            trials.stream().map(own -> Runs.gap(own, Trial::finalMakespan, bound)))
        .toArray();
  }
}
