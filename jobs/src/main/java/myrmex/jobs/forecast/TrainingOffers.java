package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.jobs.cluster.Assignment;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.curves.SampleMapper;
import myrmex.jobs.engine.Paths;
import myrmex.learning.forecast.Setup;
import org.apache.hadoop.io.NullWritable;

/**
 * Offers the part of each curve before its test part to its cluster's training set and to the
 * shared one.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
final class TrainingOffers extends SampleMapper {
  static final String SHARED = "shared";
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);

  /**
   * The clusters were made in the folder {@code clusters}, which messages call {@code
   * clustersName}.
   */
  record Order(Setup setup, String clusters, String clustersName) {}

  private record TestPart(long firstTime, long lastTime) {}

  /** By kind and name. A task has a bounded share of the curves. */
  private final Map<List<String>, TestPart> testParts = new HashMap<>();

  private Order order;

  static String setOf(int cluster) {
    return "cluster-" + cluster;
  }

  @Override
  protected void setup(Context context) throws IOException {
    order = ORDER.receive(context.getConfiguration());
  }

  @Override
  protected void map(NullWritable unused, Curve whole, Context context) {
    Setup.Split split = order.setup().split(whole);
    if (split.isTestable()) {
      Curve curve = split.curve();
      testParts.put(
          List.of(curve.kind(), curve.name()),
          new TestPart(curve.times()[split.known()], curve.lastTime()));
      for (Curve piece : split.pieces()) {
        offer(SHARED, piece);
        offer(setOf(split.cluster()), piece);
      }
    }
  }

  /** Refuses clusters that were made from any time of a test part. */
  @Override
  protected void cleanup(Context context) throws IOException {
    Assignment.TABLE.scan(
        new Dataset(context.getConfiguration(), Paths.fromText(order.clusters())),
        seen -> {
          TestPart test = testParts.get(List.of(seen.kind(), seen.series()));
          if (test != null
              && seen.lastTime() >= test.firstTime()
              && seen.firstTime() <= test.lastTime()) {
            throw new BadInputException(
                ("the clusters in %s saw the test part: %s up to time %d, though it is tested from %d.\n"
                        + "Run cluster on this input with --holdout %s and --metric %s, or leave out --clusters.")
                    .formatted(
                        order.clustersName(),
                        BadInputException.quote(seen.series()),
                        seen.lastTime(),
                        test.firstTime(),
                        order.setup().holdout().share(),
                        order.setup().inputs().metric()));
          }
        });
  }
}
