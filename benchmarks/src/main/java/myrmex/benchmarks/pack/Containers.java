package myrmex.benchmarks.pack;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.JsonLines;
import myrmex.benchmarks.harness.Table;
import myrmex.core.CsvOutput;

/** Alibaba's containers through the command line, with each application's limit for one host. */
public final class Containers {
  private static final String HEAP = "4g";
  private static final int SECONDS = 80;
  private static final int STEP_SECONDS = 900;

  record Application(String app, int count, int maxPerHost, double[] cpu, double[] memory) {}

  private Containers() {}

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Path curves = bench.scratch("containers.csv");
    Path vms = bench.scratch("limits.csv");
    write(bench.data("packing/tianchi.jsonl.gz"), curves, vms);
    Path tables =
        bench
            .myrmex(
                HEAP,
                "ingest",
                "--format=series",
                "--step=" + STEP_SECONDS + "s",
                "--input",
                curves)
            .folder();
    Table table =
        new Table("Method", "Bound", "Hosts", "Over the bound", "Whole process", "Peak memory");
    for (String algorithm : new String[] {"colony", "greedy"}) {
      Bench.Run run =
          bench.myrmex(
              HEAP,
              "pack",
              "--hindsight",
              "--input=" + tables,
              "--vms=" + vms,
              "--metrics=cpu,memory",
              "--capacity=64,128",
              "--algorithm=" + algorithm,
              "--time=" + bench.timeOption(SECONDS));
      table.row(
          "`" + algorithm + "`",
          Table.count(run.summary().required("lower_bound").asInt()),
          Table.count(run.summary().required("hosts").asInt()),
          Table.percent(run.summary().required("gap").asDouble()),
          Table.seconds(run.seconds()),
          Table.gigabytes((double) run.peakBytes()));
    }
    return table.toString();
  }

  private static void write(Path applications, Path curves, Path vms) throws IOException {
    try (CsvOutput points = open(curves, "series", "time", "cpu", "memory");
        CsvOutput limits = open(vms, "series", "group", "max_per_host")) {
      for (Application one : JsonLines.read(applications, Application.class)) {
        for (int copy = 0; copy < one.count; copy++) {
          String name = one.app + "-" + copy;
          limits.row(name, one.app, one.maxPerHost);
          for (int step = 0; step < one.cpu.length; step++) {
            points.row(name, step * STEP_SECONDS, one.cpu[step], one.memory[step]);
          }
        }
      }
    }
  }

  private static CsvOutput open(Path file, String... header) throws IOException {
    return new CsvOutput(new BufferedOutputStream(Files.newOutputStream(file)), header);
  }
}
