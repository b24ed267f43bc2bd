package myrmex.benchmarks.queue;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/** Whole processes on SDSC-BLUE and on ten copies of it, beside {@link TextbookEasy}. */
public final class ReplaySpeed {
  private static final int CORES = 1152;

  private ReplaySpeed() {}

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table = new Table("Jobs", "`easy`", "`colony`", "Textbook EASY, the slowdown alone");
    for (int copies : List.of(1, bench.scaled(10))) {
      Path log = copies == 1 ? QueueLog.SDSC.file(bench) : repeated(bench, copies);
      Path tables = bench.myrmex(QueueLog.HEAP, "ingest", "--input", log).folder();
      Bench.Run easy = plain(bench, tables, "easy");
      Bench.Run colony = plain(bench, tables, "colony");
      Bench.Run peer = bench.peer(QueueLog.HEAP, TextbookEasy.class, log, CORES);
      double found = easy.summary().requiredAt("/policies/easy/mean_bounded_slowdown").asDouble();
      double expected = peer.summary().required("mean_bounded_slowdown").asDouble();
      if (Math.abs(found - expected) > 1e-9 * expected) {
        throw new IOException("the slowdown is %s, but the peer has %s".formatted(found, expected));
      }
      table.row(
          Table.count(easy.summary().required("jobs").asInt()),
          Table.seconds(easy.seconds()),
          Table.seconds(colony.seconds()),
          Table.seconds(peer.seconds()));
    }
    Table stage = new Table("As in `run`: three sizes, with inferred rules", "Policies", "Time");
    for (QueueLog log : List.of(QueueLog.TORQUE, QueueLog.KTH, QueueLog.SDSC)) {
      Bench.Run run = log.replay(bench, "--cores own,+10%,+25% --quick");
      stage.row(log.title, run.summary().required("policies").size(), Table.seconds(run.seconds()));
    }
    return table + "\n" + stage;
  }

  private static Bench.Run plain(Bench bench, Path tables, String policy)
      throws IOException, InterruptedException {
    return bench.myrmex(
        QueueLog.HEAP,
        "replay",
        "--input",
        tables,
        "--plain",
        "--cores",
        CORES,
        "--policy",
        policy);
  }

  /** Each copy begins where the one before it ends. */
  private static Path repeated(Bench bench, int copies) throws IOException {
    List<String[]> jobs = new ArrayList<>();
    SwfLines.scan(QueueLog.SDSC.file(bench), jobs::add);
    long span = Long.parseLong(jobs.get(jobs.size() - 1)[SwfLines.SUBMIT]);
    Path log = bench.scratch("repeated.swf.gz");
    try (Writer out =
        new OutputStreamWriter(
            new GZIPOutputStream(Files.newOutputStream(log)), StandardCharsets.UTF_8)) {
      out.write("; MaxProcs: " + CORES + "\n");
      long number = 0;
      for (int copy = 0; copy < copies; copy++) {
        for (String[] job : jobs) {
          String[] fields = job.clone();
          fields[SwfLines.NUMBER] = Long.toString(++number);
          fields[SwfLines.SUBMIT] =
              Long.toString(copy * span + Long.parseLong(job[SwfLines.SUBMIT]));
          out.write(String.join(" ", fields) + "\n");
        }
      }
    }
    return log;
  }
}
