package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Estimates what a degree at the inlet adds, within each server and band of load.
 *
 * <p>An inlet sensor is coarse, and its error would pull a plain slope towards 0. So the other
 * servers' inlets are the instrument z of an instrumental-variable regression: the slope is cov(z,
 * y) / cov(z, inlet), once the loads of the server, its rack and the room, and a trend in time, are
 * partialled out. Errors are shared between servers and last for hours, so the standard error is a
 * jackknife's over blocks of time.
 */
final class InletRegression {
  private static final double LEAST_SWING_C = 1.5;
  private static final long LEAST_HOURS = 36;
  private static final int BLOCKS = 12;

  /** The share of the instrument's variance that must be left once the controls are taken out. */
  private static final double LEAST_OWN_VARIANCE = 0.05;

  // The columns of a row. The controls follow them.
  private static final int INSTRUMENT = 0;
  private static final int INLET = 1;
  private static final int POWER = 2;
  private static final int TEMP = 3;
  private static final int FIRST_CONTROL = 4;
  private static final int COLUMNS = 10;

  private record Row(int block, double[] cells) {}

  private final RoomHistory room;

  /** For each block of time, the sums of the products of every two columns. */
  private final double[][][] products = new double[BLOCKS][COLUMNS][COLUMNS];

  InletRegression(RoomHistory room) {
    this.room = room;
  }

  /** Takes the samples of one server, as {@link RoomHistory#add} got them. */
  void add(List<Sample> server) {
    double meanInletC = RoomHistory.meanInletC(server);
    Map<Integer, List<Row>> byBand = new TreeMap<>();
    for (Sample sample : server) {
      double others = room.otherInletsC(sample, meanInletC);
      if (sample.isComplete() && !Double.isNaN(others)) {
        LoadFeatures loads = sample.loads();
        double[] cells = {
          others,
          sample.inletC(),
          sample.measured().powerW(),
          sample.measured().tempC(),
          loads.now(),
          loads.recent(),
          loads.lasting(),
          loads.rack(),
          room.load(sample),
          room.progress(sample)
        };
        byBand
            .computeIfAbsent(sample.loadBand(), band -> new ArrayList<>())
            .add(new Row((int) (BLOCKS * room.progress(sample)), cells));
      }
    }
    byBand.values().forEach(this::addCentred);
  }

  private void addCentred(List<Row> rows) {
    double[] means = new double[COLUMNS];
    Arrays.setAll(
        means, column -> rows.stream().mapToDouble(row -> row.cells[column]).sum() / rows.size());
    for (Row row : rows) {
      for (int a = 0; a < COLUMNS; a++) {
        for (int b = 0; b < COLUMNS; b++) {
          products[row.block][a][b] += (row.cells[a] - means[a]) * (row.cells[b] - means[b]);
        }
      }
    }
  }

  InletEstimate estimate() {
    double swingC = room.swingC();
    if (swingC < LEAST_SWING_C) {
      return InletEstimate.assumed(
          String.format(
              Locale.ROOT,
              "the room's inlets move by %.1f C, and a fit needs %.1f C",
              swingC,
              LEAST_SWING_C));
    }
    List<RealMatrix> blocks =
        Arrays.stream(products)
            .filter(block -> block[INSTRUMENT][INSTRUMENT] > 0)
            .map(MatrixUtils::createRealMatrix)
            .toList();
    if (room.spanSeconds() < LEAST_HOURS * 3600 || blocks.size() < BLOCKS * 2 / 3) {
      return InletEstimate.assumed(
          "a fit needs two servers or more, with readings spread over %d hours or more"
              .formatted(LEAST_HOURS));
    }
    RealMatrix all = blocks.stream().reduce(RealMatrix::add).orElseThrow();
    RealMatrix partial = withoutControls(all);
    if (partial.getEntry(INSTRUMENT, INSTRUMENT)
        < LEAST_OWN_VARIANCE * all.getEntry(INSTRUMENT, INSTRUMENT)) {
      return InletEstimate.assumed("the inlets move only with the load, or steadily with time");
    }
    List<ThermalState> jackknife =
        blocks.stream().map(block -> slopes(withoutControls(all.subtract(block)))).toList();
    ThermalState error =
        new ThermalState(
            standardError(jackknife, ThermalState::powerW),
            standardError(jackknife, ThermalState::tempC));
    ThermalState perC = slopes(partial);
    return Double.isFinite(perC.powerW() + perC.tempC() + error.powerW() + error.tempC())
        ? InletEstimate.of(new InletEstimate.Slopes(perC, error, swingC))
        : InletEstimate.assumed("the servers' inlets do not move together");
  }

  /** The Schur complement. Its pseudo-inverse copes with controls that are constant or equal. */
  private static RealMatrix withoutControls(RealMatrix sums) {
    int last = COLUMNS - 1;
    RealMatrix controls = sums.getSubMatrix(FIRST_CONTROL, last, FIRST_CONTROL, last);
    RealMatrix mixed = sums.getSubMatrix(FIRST_CONTROL, last, 0, TEMP);
    RealMatrix coefficients = new SingularValueDecomposition(controls).getSolver().solve(mixed);
    return sums.getSubMatrix(0, TEMP, 0, TEMP).subtract(mixed.transpose().multiply(coefficients));
  }

  private static ThermalState slopes(RealMatrix partial) {
    double[] withInstrument = partial.getRow(INSTRUMENT);
    return new ThermalState(
        withInstrument[POWER] / withInstrument[INLET],
        withInstrument[TEMP] / withInstrument[INLET]);
  }

  private static double standardError(
      List<ThermalState> jackknife, ToDoubleFunction<ThermalState> part) {
    double[] slopes = jackknife.stream().mapToDouble(part).toArray();
    return Math.sqrt((slopes.length - 1) * StatUtils.populationVariance(slopes));
  }
}
