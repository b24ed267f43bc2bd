package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealVector;

/**
 * Forecasts how many jobs will come in the next quarter of an hour, by a Poisson regression on the
 * {@link RecentDemand}.
 *
 * @param weights one for each feature, and then the intercept
 * @param meanRate that of the days that it was fitted to, like the mean size of a job
 */
public record DemandForecast(double[] weights, double meanRate, double serversPerJob)
    implements Serializable {
  private static final int HORIZON_TICKS = 15;
  private static final int NEWTON_STEPS = 15;
  private static final double RIDGE = 1e-3;

  /** Fits the weights to the scored days of an episode. */
  public static DemandForecast fit(Site site, Arrivals arrivals) {
    float[][] features = Outlook.recentDemand(site, arrivals);
    double[] coming = comingRates(site, arrivals);
    int first = Outlook.tickOf(0);
    int last = features.length - HORIZON_TICKS;
    int width = RecentDemand.NAMES.size() + 1;
    double mean = Arrays.stream(coming, first, last).average().orElseThrow() + 1e-9;
    double[] weights = new double[width];
    weights[width - 1] = StrictMath.log(mean);
    double cores = arrivals.jobs().stream().mapToInt(Job::cores).average().orElse(0);
    DemandForecast forecast = new DemandForecast(weights, mean, cores / site.coresPerServer());
    double ridge = RIDGE * mean * (last - first);
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double[][] hessian = new double[width][width];
      double[] gradient = new double[width];
      for (int i = 0; i < width; i++) {
        hessian[i][i] = ridge;
        gradient[i] = i < width - 1 ? -ridge * weights[i] : 0;
      }
      for (int tick = first; tick < last; tick++) {
        float[] row = Arrays.copyOf(features[tick], width);
        row[width - 1] = 1;
        double rate = forecast.rate(features[tick]);
        for (int i = 0; i < width; i++) {
          gradient[i] += row[i] * (coming[tick] - rate);
          for (int j = 0; j < width; j++) {
            hessian[i][j] += rate * row[i] * row[j];
          }
        }
      }
      RealVector change =
          new LUDecomposition(MatrixUtils.createRealMatrix(hessian), 0)
              .getSolver()
              .solve(new ArrayRealVector(gradient));
      double damping = 1 / Math.max(1, change.getL1Norm());
      Arrays.setAll(weights, i -> weights[i] + damping * change.getEntry(i));
    }
    return forecast;
  }

  /** The rate that followed each tick. */
  static double[] comingRates(Site site, Arrivals arrivals) {
    double[] rates = new double[Outlook.tickOf(arrivals.endS()) + 1];
    double oneJob = 3600.0 / (HORIZON_TICKS * Controller.TICK_S) / site.servers();
    for (Job job : arrivals.jobs()) {
      int before = job.arrivalS() < 0 ? -1 : Outlook.tickOf(job.arrivalS() - 1);
      for (int tick = Math.max(0, before - HORIZON_TICKS + 1); tick <= before; tick++) {
        rates[tick] += oneJob;
      }
    }
    return rates;
  }

  /** Jobs for each server of the room and each hour. */
  public double rate(float[] features) {
    double sum = weights[features.length];
    for (int i = 0; i < features.length; i++) {
      sum += weights[i] * features[i];
    }
    return StrictMath.exp(sum);
  }
}
