package myrmex.benchmarks.queue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import myrmex.benchmarks.harness.Bench;

/** The real job logs. */
enum QueueLog {
  KTH("KTH-SP2", "queues/KTH-SP2-1996.swf.gz"),
  SDSC("SDSC-BLUE", "queues/SDSC-BLUE-2000-4.2-cln.swf.gz"),
  TORQUE("Torque month", "pbs/torque-month"),
  SLURM("Slurm sample", "slurm"),
  NASA("NASA iPSC", "swf/NASA-iPSC-1993-3.1-cln.swf.gz");

  static final String HEAP = "1g";

  final String title;
  private final String path;

  QueueLog(String title, String path) {
    this.title = title;
    this.path = path;
  }

  Path file(Bench bench) {
    return bench.data(path);
  }

  /** Ingests it the first time. */
  Path tables(Bench bench) throws IOException, InterruptedException {
    Path tables = bench.scratch("tables-" + name());
    if (!Files.exists(tables)) {
      bench.myrmexInto(tables, HEAP, "ingest", "--input", file(bench));
    }
    return tables;
  }

  /** The options have spaces between them. */
  Bench.Run replay(Bench bench, String options) throws IOException, InterruptedException {
    List<Object> words = new ArrayList<>(List.of("replay", "--input", tables(bench)));
    words.addAll(List.of(options.split(" ")));
    return bench.myrmex(HEAP, words.toArray());
  }

  /** A plain replay under EASY and the colony, for each seed. */
  List<Bench.Run> colony(Bench bench, String options) throws IOException, InterruptedException {
    List<Bench.Run> runs = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      runs.add(replay(bench, "--plain --policy easy,colony --seed %s %s".formatted(seed, options)));
    }
    return runs;
  }
}
