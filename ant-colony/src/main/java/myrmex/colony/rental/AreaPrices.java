package myrmex.colony.rental;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import myrmex.colony.Requests;

/**
 * For each type, what all its CPU and all its memory are worth in a unit of time. They approach the
 * dual of the linear programme in which tasks may be split, by tâtonnement: work spreads over the
 * types in proportion to cost^−elasticity, and each price follows its excess demand.
 *
 * @param hours how long each type works in that programme, in the workload's unit
 */
record AreaPrices(double[] cpu, double[] memory, double[] hours) implements Serializable {
  private static final int DOUBLINGS = 11;
  private static final int MOST_STEPS = 80;
  private static final long MOST_WORK = 20_000_000;
  private static final int MOST_CELLS = 60_000;

  /** What a unit of time on a whole VM is worth. */
  double rate(int type) {
    return cpu[type] + memory[type];
  }

  double[] rates() {
    double[] rates = new double[cpu.length];
    Arrays.setAll(rates, this::rate);
    return rates;
  }

  /** What the task pays on this type. Tasks that run side by side pay at most the rate. */
  double charge(Terms terms, int task, int type) {
    Requests requests = terms.workload().requests();
    return terms.problem().timeOnType(task, type)
        * (cpu[type] * requests.cpu(task, type) / requests.cpuOfType(type)
            + memory[type] * requests.memory(task, type) / requests.memoryOfType(type));
  }

  /** The least that all tasks pay. */
  double leastCharges(Terms terms) {
    double total = 0;
    for (int task = 0; task < terms.tasks(); task++) {
      double least = terms.rush().holds(terms, task) ? Double.POSITIVE_INFINITY : 0;
      for (int type = 0; type < cpu.length && least > 0; type++) {
        if (terms.allows(task, type)) {
          least = Math.min(least, charge(terms, task, type));
        }
      }
      total += least;
    }
    return total;
  }

  /** The least price of each type, with this share of it on the CPU. */
  static AreaPrices listed(Terms terms, double onCpu) {
    int types = terms.types();
    AreaPrices prices = new AreaPrices(new double[types], new double[types], new double[types]);
    for (int type = 0; type < types; type++) {
      double price = Supply.of(terms, type).leastPrice();
      prices.cpu[type] = price * onCpu;
      prices.memory[type] = price * (1 - onCpu);
    }
    return prices;
  }

  static AreaPrices of(Terms terms) {
    Supply[] supply = Supply.ofEachType(terms);
    double[][] rows = rows(terms);
    AreaPrices prices = listed(terms, 0.5);
    double[] rate = new double[supply.length];
    // A price of 0 could not rise by a factor.
    double floor = 1e-4 * Arrays.stream(supply).mapToDouble(Supply::leastPrice).max().orElseThrow();
    for (int type = 0; type < rate.length; type++) {
      rate[type] = supply[type].leastPrice() > 0 ? supply[type].leastPrice() : floor;
      prices.cpu[type] = rate[type] / 2;
      prices.memory[type] = rate[type] / 2;
    }
    long cells = Math.max(1, (long) rows.length * rate.length);
    long steps = Math.max(4, Math.min(MOST_STEPS, MOST_WORK / DOUBLINGS / cells));
    for (int doublings = 0; doublings < DOUBLINGS && floor > 0; doublings++) {
      for (int step = 0; step < steps; step++) {
        prices.follow(prices.demand(rows, doublings), supply, rate, 0.5 / (1 << doublings));
      }
    }
    return prices;
  }

  private void follow(double[] demand, Supply[] supply, double[] rate, double pace) {
    for (int type = 0; type < rate.length; type++) {
      hours[type] = Math.max(demand[2 * type], demand[2 * type + 1]);
      double offered = supply[type].offered(rate[type], hours[type]);
      if (offered > 0) {
        double onCpu = cpu[type] * (1 + pace * excess(demand[2 * type], offered));
        double onMemory = memory[type] * (1 + pace * excess(demand[2 * type + 1], offered));
        double sum = onCpu + onMemory;
        // A rate that meets its demand stays, so that rounding cannot carry it off a step.
        rate[type] =
            offered == hours[type] && isStep(supply[type], rate[type])
                ? rate[type]
                : supply[type].moved(rate[type], sum);
        double share = sum > 0 ? Math.max(1e-6, Math.min(1 - 1e-6, onCpu / sum)) : 0.5;
        cpu[type] = rate[type] * share;
        memory[type] = rate[type] * (1 - share);
      }
    }
  }

  private static boolean isStep(Supply supply, double rate) {
    return rate == supply.price() || rate == supply.restPrice();
  }

  private static double excess(double demand, double offered) {
    return 1.5 * (demand - offered) / (demand + offered);
  }

  /** The CPU time and the memory time asked of each type, at an elasticity of 2^doublings. */
  private double[] demand(double[][] rows, int doublings) {
    double[] demand = new double[2 * cpu.length];
    double[] weight = new double[cpu.length];
    for (double[] row : rows) {
      double least = Double.POSITIVE_INFINITY;
      for (int type = 0; type < weight.length; type++) {
        weight[type] =
            row[2 * type] < 0
                ? Double.POSITIVE_INFINITY
                : cpu[type] * row[2 * type] + memory[type] * row[2 * type + 1];
        least = Math.min(least, weight[type]);
      }
      double sum = 0;
      for (int type = 0; type < weight.length; type++) {
        double share = row[2 * type] < 0 ? 0 : weight[type] == least ? 1 : least / weight[type];
        for (int i = 0; i < doublings && share > 0; i++) {
          share = share < 1e-9 ? 0 : share * share;
        }
        weight[type] = share;
        sum += share;
      }
      for (int type = 0; type < weight.length; type++) {
        if (weight[type] > 0) {
          demand[2 * type] += weight[type] / sum * row[2 * type];
          demand[2 * type + 1] += weight[type] / sum * row[2 * type + 1];
        }
      }
    }
    return demand;
  }

  /**
   * The CPU time and the memory time of tasks on each type, below 0 where they may not run. Tasks
   * of like proportions share a row. Where that leaves too many rows, a sample stands for all.
   */
  private static double[][] rows(Terms terms) {
    int most = Math.max(200, MOST_CELLS / terms.types());
    double[][] rows = rows(terms, 1, most);
    return rows.length <= most ? rows : rows(terms, terms.tasks() / most + 1, terms.tasks());
  }

  private static double[][] rows(Terms terms, int stride, int most) {
    Requests requests = terms.workload().requests();
    Long2ObjectLinkedOpenHashMap<double[]> merged = new Long2ObjectLinkedOpenHashMap<>();
    double[] own = new double[2 * terms.types()];
    double all = 0;
    double sampled = 0;
    for (int task = 0; task < terms.tasks() && merged.size() <= most; task++) {
      boolean counts = terms.rush().holds(terms, task);
      all += counts ? terms.shortest()[task] : 0;
      if (!counts || task % stride != 0) {
        continue;
      }
      sampled += terms.shortest()[task];
      double scale = 0;
      for (int type = 0; type < terms.types(); type++) {
        boolean allowed = terms.allows(task, type);
        double time = terms.problem().timeOnType(task, type);
        own[2 * type] = allowed ? time * requests.cpu(task, type) / requests.cpuOfType(type) : -1;
        own[2 * type + 1] =
            allowed ? time * requests.memory(task, type) / requests.memoryOfType(type) : -1;
        scale = scale > 0 || !allowed ? scale : own[2 * type] + own[2 * type + 1];
      }
      if (scale > 0) {
        long key = 0;
        for (double area : own) {
          // The exponent and four bits of each proportion.
          key =
              key * 1_000_003
                  + (area < 0 ? -1 : Float.floatToIntBits((float) (area / scale)) >> 19);
        }
        double[] row = merged.computeIfAbsent(key, unused -> new double[own.length]);
        for (int i = 0; i < own.length; i++) {
          row[i] += own[i];
        }
      }
    }
    double weight = sampled > 0 ? all / sampled : 1;
    return merged.values().stream()
        .map(row -> Arrays.stream(row).map(area -> area * weight).toArray())
        .toArray(double[][]::new);
  }
}
