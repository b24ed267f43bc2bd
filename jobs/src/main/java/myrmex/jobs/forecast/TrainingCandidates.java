package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.jobs.cluster.Assignment;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.features.Peers;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.TrainingSets;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Offers the part of each curve before its test part to its cluster's training set and to the
 * shared one.
 *
 * @param clusters the folder in which the clusters were made, unless they are an earlier model's
 * @param clustersName how messages name that folder
 */
record TrainingCandidates(
    CurveSplitter splitter, @Nullable Peers peers, @Nullable String clusters, String clustersName)
    implements SampleJob.Candidates {
  /** Refuses a folder of clusters that does not tell what they saw. */
  static TrainingCandidates of(
      CurveSplitter splitter, @Nullable Peers peers, @Nullable Path clustered, Workspace workspace)
      throws IOException {
    if (clustered == null) {
      return new TrainingCandidates(splitter, peers, null, "");
    }
    String name = workspace.nameOf(clustered);
    if (!new Dataset(workspace.conf(), clustered).has(Assignment.TABLE.name())) {
      throw new BadInputException(
          name
              + " has no assignments, which tell what the clusters saw. Copy the whole folder, or run cluster again.");
    }
    StoredTables.requireWhole(workspace, clustered, Assignment.TABLE.name(), name);
    return new TrainingCandidates(splitter, peers, Paths.textOf(clustered), name);
  }

  @Override
  public void select(CurvePart curves, BiConsumer<String, Curve> offer)
      throws IOException, InterruptedException {
    // By kind and name. A task has a bounded share of the curves.
    Map<List<String>, Times> testParts = new HashMap<>();
    for (Curve whole; (whole = curves.next()) != null; ) {
      CurveSplitter.Split split = splitter.split(whole);
      if (split.isTrainable()) {
        List<String> key = List.of(whole.kind(), whole.name());
        Times.ofTest(split).ifPresent(test -> testParts.put(key, test));
        for (Curve piece : TrainingSets.piecesOf(split.withoutTest().with(peers))) {
          offer.accept(ForecasterTraining.SHARED, piece);
          offer.accept(ForecasterTraining.setOf(split.cluster()), piece);
        }
      }
    }
    if (clusters != null) {
      Assignment.TABLE.scan(
          new Dataset(curves.conf(), Paths.fromText(clusters)),
          seen -> refuseLeak(seen, testParts.get(List.of(seen.kind(), seen.series()))));
    }
  }

  /** Refuses clusters that were made from any time of a test part. */
  private void refuseLeak(Assignment seen, @Nullable Times test) {
    if (test != null && test.overlaps(new Times(seen.firstTime(), seen.lastTime()))) {
      Long from = splitter.testFrom();
      throw new BadInputException(
          ("the clusters in %s saw the test part: %s up to time %d, though it is tested from %d.\n"
                  + "Run cluster on this input with %s and --metric %s, or leave out --clusters.")
              .formatted(
                  clustersName,
                  BadInputException.quote(seen.series()),
                  seen.lastTime(),
                  test.first(),
                  from == null
                      ? "--holdout " + splitter.holdout().share()
                      : "--until " + (from - 1) + "s",
                  splitter.inputs().metric()));
    }
  }
}
