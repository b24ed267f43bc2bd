package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.Serializable;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.TableOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.features.Peers;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over all curves finds before a training.
 *
 * @param knownPeers without the test parts, for training; null if the model has no peers
 * @param peers with them, for the test and the outlook
 * @param withTest how many curves have a test part
 * @param seenInTest of how many an earlier model has seen some of it
 */
record Survey(@Nullable Peers knownPeers, @Nullable Peers peers, long withTest, long seenInTest) {
  private sealed interface Key extends Serializable {}

  private record OfPeers(Peers.Block block, boolean known) implements Key {}

  private record Counts() implements Key {}

  /** Runs no job if there is nothing to find. */
  static Survey of(
      CurveSplitter splitter, SeenTimes seen, CurveTable table, String kind, Workspace workspace)
      throws IOException, InterruptedException {
    boolean withPeers = splitter.inputs().peers();
    Peers known = new Peers();
    Peers all = new Peers();
    double[] counts = new double[2];
    if (withPeers || !seen.byCurve().isEmpty()) {
      TallyJob.run(
          workspace,
          "forecast, survey",
          table,
          kind,
          new Pass(splitter, seen),
          (key, totals) -> {
            if (key instanceof OfPeers of) {
              (of.known() ? known : all).take(of.block(), totals);
            } else {
              System.arraycopy(totals, 0, counts, 0, counts.length);
            }
          });
    }
    return new Survey(
        withPeers ? known : null, withPeers ? all : null, (long) counts[0], (long) counts[1]);
  }

  private record Pass(CurveSplitter splitter, SeenTimes seen) implements TallyJob.Pass<Key> {
    @Override
    public void run(CurvePart curves, Tally<Key> tally, TableOutput tables)
        throws IOException, InterruptedException {
      for (Curve whole; (whole = curves.next()) != null; ) {
        CurveSplitter.Split split = splitter.split(whole);
        if (splitter.inputs().peers()) {
          Peers.tally(
              split.withoutTest().curve(),
              split.cluster(),
              (block, figures) -> tally.add(new OfPeers(block, true), figures));
          Peers.tally(
              split.curve(),
              split.cluster(),
              (block, figures) -> tally.add(new OfPeers(block, false), figures));
        }
        tally.add(
            new Counts(), Times.ofTest(split).isPresent() ? 1 : 0, seen.reachTestOf(split) ? 1 : 0);
      }
    }
  }
}
