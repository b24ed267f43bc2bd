package myrmex.colony.shared;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.LowerBound;
import myrmex.colony.Requests;
import myrmex.colony.shared.ColumnSimplex.Column;

/** Rents for the CPU and the memory of each type, as if a VM could be filled to the brim. */
final class AreaPrices {
  private final Programme programme;
  private final Span span;
  private final Sizes sizes;
  private final int types;

  AreaPrices(Programme programme) {
    this.programme = programme;
    span = programme.span;
    sizes = programme.sizes;
    types = programme.types;
  }

  /** The better of two guesses: that only CPU is scarce, and that only memory is. */
  Valuation ofOneResource() {
    return programme.better(uniform(1, 0), uniform(0, 1));
  }

  /** CPU and memory count alike, each by its share of the fleet's. */
  Valuation ofPlainArea() {
    Requests requests = span.workload.requests();
    double cpu =
        IntStream.range(0, types)
            .mapToDouble(j -> (double) span.machines[j] * requests.cpuOfType(j))
            .sum();
    double memory =
        IntStream.range(0, types)
            .mapToDouble(j -> (double) span.machines[j] * requests.memoryOfType(j))
            .sum();
    return uniform(1 / cpu, 1 / memory);
  }

  /** A VM's rent is its price, or its size times its speed, and all of it is for one resource. */
  private Valuation uniform(double cpuPart, double memoryPart) {
    Requests requests = span.workload.requests();
    double[] forCpu = new double[types];
    double[] forMemory = new double[types];
    for (int type = 0; type < types; type++) {
      double speed = 0;
      for (int[] members : sizes.members) {
        double own = sizes.work[members[0]] / span.time(members[0], type);
        speed = own > speed ? own : speed;
      }
      double price = span.problem.priceOfType(type);
      forCpu[type] = cpuPart * (programme.forCost ? price : speed * requests.cpuOfType(type));
      forMemory[type] =
          memoryPart * (programme.forCost ? price : speed * requests.memoryOfType(type));
    }
    return atRents(forCpu, forMemory);
  }

  /** A task is worth the least rent that it would pay for its share of a VM's CPU and memory. */
  private Valuation atRents(double[] forCpu, double[] forMemory) {
    Requests requests = span.workload.requests();
    double[] worth = new double[span.workload.tasks()];
    Arrays.fill(worth, Double.POSITIVE_INFINITY);
    double[] pace = new double[types];
    for (int type = 0; type < types; type++) {
      pace[type] = forCpu[type] + forMemory[type];
      double perCpu = forCpu[type] / requests.cpuOfType(type);
      double perMemory = forMemory[type] / requests.memoryOfType(type);
      for (int task = 0; task < worth.length; task++) {
        double time = span.time(task, type);
        if (Double.isFinite(time)) {
          double rent = perCpu * requests.cpu(task, type) + perMemory * requests.memory(task, type);
          worth[task] = Math.min(worth[task], time * rent);
        }
      }
    }
    return new Valuation(span, worth, pace, LowerBound.Source.WORK);
  }

  /** The duals of the programme that shares out each type's CPU and memory. */
  Valuation best(SizeTable table) {
    ColumnSimplex simplex = programme.simplex(table, 2 * types);
    int firstArea = sizes.count() + types;
    for (int type = 0; type < types; type++) {
      int cpuRow = firstArea + 2 * type;
      simplex.add(
          new Column(
              programme.costOf(type),
              new int[] {sizes.count() + type, cpuRow, cpuRow + 1},
              new double[] {-1, 1, 1}));
      double time = span.machines[type] * span.end;
      for (int size = 0; size < sizes.count(); size++) {
        if (table.speed[type][size] > 0) {
          simplex.add(
              new Column(
                  0,
                  new int[] {size, cpuRow, cpuRow + 1},
                  new double[] {
                    1, -table.cpuTime[type][size] / time, -table.memoryTime[type][size] / time
                  }));
        }
      }
    }
    simplex.optimise(Programme.MOST_WORK);
    double[] forCpu = new double[types];
    double[] forMemory = new double[types];
    for (int type = 0; type < types; type++) {
      double scale =
          span.machines[type] == 0 ? 0 : programme.unit / (span.machines[type] * span.end);
      forCpu[type] = scale * simplex.dual(firstArea + 2 * type);
      forMemory[type] = scale * simplex.dual(firstArea + 2 * type + 1);
    }
    return atRents(forCpu, forMemory);
  }
}
