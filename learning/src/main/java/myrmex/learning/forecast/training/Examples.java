package myrmex.learning.forecast.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Network;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.Origin;
import myrmex.learning.forecast.features.OriginReader;
import myrmex.learning.forecast.features.SlottedCurve;

/**
 * Runs of successive origins, drawn from a training set. The last part of each curve is for
 * validation: nothing is fitted to it.
 */
final class Examples {
  /** Errors count less where the candidates lie more than so many scales apart. */
  private static final double LARGEST_STAKE = 16;

  private static final int VALIDATION_ORIGINS = 8_000;
  private static final int TRIES = 4;

  /** Origins of one curve. Their examples are points before number {@code end}. */
  record Run(List<Origin> origins, int end) {}

  /** A point, and the origin from which it is forecast. */
  record Example(Origin origin, int point) {
    double actual() {
      return origin.curve().curve().value(point);
    }

    void fill(Candidates candidates) {
      candidates.fill(origin, origin.curve().slotOf(point));
    }
  }

  private final Features features;
  private final Leads leads;
  private final List<Run> training = new ArrayList<>();
  private final List<Run> validation = new ArrayList<>();

  /** Draws as many origins as the effort asks for. */
  Examples(Features features, List<Curve> curves, Training.Effort effort) {
    this.features = features;
    this.leads = new Leads(features);
    Random random = new Random(effort.seed());
    int origins = effort.drawn();
    double newest = effort.newest();
    long points = Training.pointsOf(curves);
    long fitted = curves.stream().mapToLong(Examples::splitOf).sum();
    double trainingShare = origins / (newest * fitted);
    double validationShare = Math.min(VALIDATION_ORIGINS, origins) / (double) (points - fitted);
    for (Curve curve : curves) {
      int split = splitOf(curve);
      int first = Math.max(1, Math.min(split - 1, (int) ((1 - newest) * split)));
      boolean reversed = random.nextDouble() < 0.5 && features.seesUnderADay();
      OriginReader reader =
          new OriginReader(
              features,
              reversed ? Drift.reversed(curve, features.encoding().inputs()) : curve,
              first);
      draw(reader, first, split, trainingShare, random, training);
      draw(reader, split, curve.size(), validationShare, random, validation);
    }
  }

  private static int splitOf(Curve curve) {
    return CurveSplitter.VALIDATION.known(curve.size());
  }

  /** Keeps a share of the runs at even distances, and at least one in all. */
  private void draw(
      OriginReader reader, int first, int end, double share, Random random, List<Run> runs) {
    long[] times = reader.curve().curve().times();
    int length = Network.runLength(features.encoding());
    double due = runs.isEmpty() ? 1 : random.nextDouble();
    for (int start = first - random.nextInt(length); start < end; start += length) {
      due += share * (0.5 + random.nextDouble());
      List<Origin> origins = new ArrayList<>();
      int stop = Math.min(end, start + length);
      for (int known = Math.max(first, start); due >= 1 && known < stop; known++) {
        origins.add(reader.originAt(known, times[known]));
      }
      if (!origins.isEmpty()) {
        runs.add(new Run(origins, end));
        due--;
      }
    }
  }

  List<Run> training() {
    return training;
  }

  List<Run> validation() {
    return validation;
  }

  /** One of an origin's {@link Leads#perOrigin} examples; the next point if none other is found. */
  Example draw(Run run, Origin origin, int number, Random random) {
    SlottedCurve curve = origin.curve();
    for (int tried = 0; tried < TRIES; tried++) {
      int part = tried == 0 ? number : random.nextInt(leads.perOrigin());
      int point = curve.pointIn(origin.next() + leads.draw(part, random) - 1);
      if (point >= 0 && point < run.end()) {
        return new Example(origin, point);
      }
    }
    return new Example(origin, origin.known());
  }

  /** So many examples of these runs, spread evenly. The same ones come each time. */
  List<Example> sample(List<Run> runs, int most, long seed) {
    Random random = new Random(seed);
    long all = leads.perOrigin() * runs.stream().mapToLong(run -> run.origins().size()).sum();
    List<Example> examples = new ArrayList<>();
    for (Run run : runs) {
      for (Origin origin : run.origins()) {
        for (int number = 0; number < leads.perOrigin(); number++) {
          if (random.nextDouble() * all < most) {
            examples.add(draw(run, origin, number, random));
          }
        }
      }
    }
    return examples;
  }

  /** What an absolute error is multiplied by, so that their mean is near the MASE. */
  static double weightOf(Origin origin, double spread) {
    return 1 / (origin.scales().steady() + spread / LARGEST_STAKE);
  }
}
