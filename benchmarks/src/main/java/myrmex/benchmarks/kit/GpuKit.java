package myrmex.benchmarks.kit;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import myrmex.benchmarks.harness.Table;
import myrmex.gpu.Device;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.driver.GpuUnavailableException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point of the kit's {@code run}. */
@Command(
    name = "run",
    mixinStandardHelpOptions = true,
    description =
        "Checks each GPU kernel against its twin, and measures the GPU beside this host's cores.")
public final class GpuKit implements Callable<Integer> {
  /** The checks come first, and may take this share of the time. */
  private static final double CHECKS_SHARE = 0.45;

  private static final double WARM_UP_SHARE = 0.05;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      defaultValue = "${env:OUT:-.}",
      description = "Where " + Report.FILE + " goes. Default: $OUT, or else the current folder.")
  private Path out = Path.of(".");

  @Option(names = "--seconds", description = "The time limit. Default: ${DEFAULT-VALUE}.")
  private int seconds = 280;

  private GpuKit() {}

  public static void main(String[] args) {
    int code = new CommandLine(new GpuKit()).execute(args);
    System.out.flush();
    // Work that was given up may still hold the device, and so keep a shutdown hook waiting.
    Runtime.getRuntime().halt(code);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (seconds < 1) {
      System.err.println("gpu-kit: --seconds must be at least 1.");
      return 2;
    }
    TimeLimit limit = new TimeLimit(Duration.ofSeconds(seconds));
    Report report = new Report(out);
    try {
      String device =
          limit
              .run(GpuKit::findGpu)
              .orElseThrow(() -> new CheckFailedException("the driver did not answer in time"));
      Plan plan = Plan.read(Path.of(System.getProperty("myrmex.data", "data")));
      check(plan.checks(), limit.share(CHECKS_SHARE), report, device);
      plan.warmUp().measure(limit.share(WARM_UP_SHARE));
      compare(plan.comparisons(), limit, report, device);
      return 0;
    } catch (GpuUnavailableException | CheckFailedException e) {
      report.failure(String.valueOf(e.getMessage()));
      System.err.println("gpu-kit: " + e.getMessage());
      return 1;
    }
  }

  private static String findGpu() {
    try (CentroidKernel kernel = CentroidKernel.open(Device.GPU, List.of(new double[1]), 0)) {
      return kernel.device();
    }
  }

  /** One kernel's failure does not keep the others from being checked. */
  private static void check(List<TwinCheck> checks, TimeLimit limit, Report report, String device)
      throws IOException, InterruptedException {
    Table table = TwinCheck.emptyTable();
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < checks.size(); i++) {
      TwinCheck check = checks.get(i);
      try {
        check.run(limit.share(1.0 / (checks.size() - i)), table);
      } catch (GpuUnavailableException | CheckFailedException e) {
        table.row(check.name(), "", "**failed**", "", "");
        failures.add(String.valueOf(e.getMessage()));
      }
    }
    report.section("Each kernel against its twin", table.toString(), device);
    if (!failures.isEmpty()) {
      throw new CheckFailedException(String.join("; ", failures));
    }
  }

  /** Each gets a share of the time left, in proportion to what it plans to use. */
  private static void compare(
      List<Comparison> comparisons, TimeLimit limit, Report report, String device)
      throws IOException, InterruptedException {
    double planned = comparisons.stream().mapToDouble(Comparison::plannedSeconds).sum();
    for (Comparison comparison : comparisons) {
      double share = Math.min(1, comparison.plannedSeconds() / planned);
      report.section(comparison.title(), comparison.measure(limit.share(share)), device);
      planned -= comparison.plannedSeconds();
    }
  }
}
