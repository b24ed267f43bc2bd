package myrmex.colony.arrival;

import java.io.Serializable;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.Workload;

/**
 * The share of a machine that a task holds, by four measures. By each, the tasks that run on a
 * machine at one instant hold at most 1.
 *
 * <p>Two are the shares x of CPU and of memory. The others round these by Fekete and Schepers' dual
 * feasible function {@code (⌈(k + 1) x⌉ − 1) / k}, which counts the room that is left over: with k
 * = 2, a request of 0.4 holds a half. Each type has the k that gives its tasks the most area.
 */
final class Holdings implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int MEASURES = 4;
  private static final int HIGHEST_K = 24;
  private static final int SAMPLE = 2000;

  private final Requests requests;
  private final int[] cpuK;
  private final int[] memoryK;

  Holdings(Workload workload) {
    requests = workload.requests();
    Problem problem = workload.problem();
    cpuK = new int[problem.types()];
    memoryK = new int[problem.types()];
    for (int type = 0; type < problem.types(); type++) {
      cpuK[type] = bestK(problem, type, true);
      memoryK[type] = bestK(problem, type, false);
    }
  }

  private int bestK(Problem problem, int type, boolean cpu) {
    double[] area = new double[HIGHEST_K + 1];
    int capacity = cpu ? requests.cpuOfType(type) : requests.memoryOfType(type);
    for (int task = 0; task < problem.tasks(); task += 1 + problem.tasks() / SAMPLE) {
      double time = problem.timeOnType(task, type);
      int request = cpu ? requests.cpu(task, type) : requests.memory(task, type);
      for (int k = 1; k <= HIGHEST_K && Double.isFinite(time); k++) {
        area[k] += time * rounded(request, capacity, k);
      }
    }
    int best = 1;
    for (int k = 2; k <= HIGHEST_K; k++) {
      best = area[k] > area[best] ? k : best;
    }
    return best;
  }

  /** Each numerator is below (k + 1) x, so those on one machine sum to at most k. */
  private static double rounded(int request, int capacity, int k) {
    long parts = Math.max(0, (k + 1L) * request - 1) / capacity;
    return (double) parts / k;
  }

  /** Writes the task's four shares of a machine of this type. */
  void load(int task, int type, double[] shares) {
    int cpu = requests.cpu(task, type);
    int memory = requests.memory(task, type);
    shares[0] = (double) cpu / requests.cpuOfType(type);
    shares[1] = (double) memory / requests.memoryOfType(type);
    shares[2] = rounded(cpu, requests.cpuOfType(type), cpuK[type]);
    shares[3] = rounded(memory, requests.memoryOfType(type), memoryK[type]);
  }
}
