package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
 * @param seenInTest a curve whose test part an earlier model has seen, if there is one
 */
record Survey(@Nullable Peers knownPeers, @Nullable Peers peers, @Nullable String seenInTest) {
  private sealed interface Key extends Serializable {}

  private record OfPeers(Peers.Block block, boolean known) implements Key {}

  private record Seen(String series) implements Key {}

  /** Runs no job if there is nothing to find. */
  static Survey of(
      CurveSplitter splitter,
      Map<List<String>, Times> seen,
      CurveTable table,
      String kind,
      Workspace workspace)
      throws IOException, InterruptedException {
    boolean withPeers = splitter.inputs().peers();
    Peers known = new Peers();
    Peers all = new Peers();
    List<String> leaks = new ArrayList<>();
    if (withPeers || !seen.isEmpty()) {
      TallyJob.run(
          workspace,
          "forecast, survey",
          table,
          kind,
          new Pass(splitter, seen),
          (key, totals) -> {
            if (key instanceof OfPeers of) {
              (of.known() ? known : all).take(of.block(), totals);
            } else if (key instanceof Seen leak) {
              leaks.add(leak.series());
            }
          });
    }
    return new Survey(
        withPeers ? known : null, withPeers ? all : null, leaks.isEmpty() ? null : leaks.get(0));
  }

  private record Pass(CurveSplitter splitter, Map<List<String>, Times> seen)
      implements TallyJob.Pass<Key> {
    @Override
    public void run(CurvePart curves, Tally<Key> tally, TableOutput tables)
        throws IOException, InterruptedException {
      boolean leaked = false;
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
        if (!leaked && isSeen(split)) {
          leaked = true;
          tally.add(new Seen(whole.name()));
        }
      }
    }

    private boolean isSeen(CurveSplitter.Split split) {
      Times trained = seen.get(List.of(split.curve().kind(), split.curve().name()));
      return trained != null && Times.ofTest(split).filter(trained::overlaps).isPresent();
    }
  }
}
