package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.Published;

/** The solvers and the textbook colony beside the colony, on three of the largest instances. */
public final class LargePeers {
  private static final int SECONDS = 20;
  private static final List<String> INSTANCES =
      List.of("2048x64/A.u_c_hihi.gz", "2048x64/A.u_i_hihi.gz", "2048x64/A.u_s_hihi.gz");

  private LargePeers() {}

  public static Duration expected(Bench bench) {
    return bench.peerTime(SECONDS, Method.colonyAndPeers(bench).size() * INSTANCES.size());
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    GapTable table = new GapTable(bench, Published.named(bench.data(), INSTANCES));
    for (Method method : Method.colonyAndPeers(bench)) {
      table.measure(method.label(), method, bench.budget(SECONDS), bench.peerSeeds());
    }
    return table.render("Method");
  }
}
