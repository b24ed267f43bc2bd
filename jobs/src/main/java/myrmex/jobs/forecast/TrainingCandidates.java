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
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.training.ForecasterTraining;
import org.jspecify.annotations.Nullable;

/**
 * Offers the part of each curve before its test part to its cluster's training set and to the
 * shared one.
 *
 * @param clusters the folder in which the clusters were made
 * @param clustersName how messages name that folder
 */
record TrainingCandidates(CurveSplitter splitter, String clusters, String clustersName)
    implements SampleJob.Candidates {
  private record TestPart(long firstTime, long lastTime) {}

  @Override
  public void select(CurvePart curves, BiConsumer<String, Curve> offer)
      throws IOException, InterruptedException {
    // By kind and name. A task has a bounded share of the curves.
    Map<List<String>, TestPart> testParts = new HashMap<>();
    for (Curve whole; (whole = curves.next()) != null; ) {
      CurveSplitter.Split split = splitter.split(whole);
      if (split.isTestable()) {
        Curve curve = split.curve();
        testParts.put(
            List.of(curve.kind(), curve.name()),
            new TestPart(curve.times()[split.known()], curve.lastTime()));
        for (Curve piece : split.pieces()) {
          offer.accept(ForecasterTraining.SHARED, piece);
          offer.accept(ForecasterTraining.setOf(split.cluster()), piece);
        }
      }
    }
    Assignment.TABLE.scan(
        new Dataset(curves.conf(), Paths.fromText(clusters)),
        seen -> refuseLeak(seen, testParts.get(List.of(seen.kind(), seen.series()))));
  }

  /** Refuses clusters that were made from any time of a test part. */
  private void refuseLeak(Assignment seen, @Nullable TestPart test) {
    if (test != null
        && seen.lastTime() >= test.firstTime()
        && seen.firstTime() <= test.lastTime()) {
      throw new BadInputException(
          ("the clusters in %s saw the test part: %s up to time %d, though it is tested from %d.\n"
                  + "Run cluster on this input with --holdout %s and --metric %s, or leave out --clusters.")
              .formatted(
                  clustersName,
                  BadInputException.quote(seen.series()),
                  seen.lastTime(),
                  test.firstTime(),
                  splitter.holdout().share(),
                  splitter.inputs().metric()));
    }
  }
}
