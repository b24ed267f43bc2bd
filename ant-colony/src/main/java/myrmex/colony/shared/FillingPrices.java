package myrmex.colony.shared;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.LowerBound;
import myrmex.colony.Requests;
import myrmex.colony.shared.ColumnSimplex.Column;

/**
 * Prices for the sizes, from the programme that says for how long each type runs each filling: a
 * set of tasks that fit one VM side by side. Fillings are generated as they are needed.
 */
final class FillingPrices {
  private static final int WORK_OF_NODE = 60;
  private static final int NODES = 1_000;
  private static final int NODES_OF_PROOF = 100_000;

  /** The search ends once it is clear that the bound can gain no more than this share. */
  private static final double WORTHWHILE = 0.002;

  /** The part of the best prices so far in those that the next fillings are sought for. */
  private static final double SMOOTHING = 0.7;

  private final Programme programme;
  private final Span span;
  private final Sizes sizes;
  private final int types;
  private final SizeTable table;

  /** For how long the solution runs each type's VMs in all. */
  final double[] timeOfType;

  FillingPrices(Programme programme, SizeTable table) {
    this.programme = programme;
    span = programme.span;
    sizes = programme.sizes;
    types = programme.types;
    this.table = table;
    timeOfType = new double[types];
  }

  /** Returns the better of the prices that it finds and those that it starts from. */
  Valuation improve(Valuation valuation) {
    int count = sizes.count();
    ColumnSimplex simplex = programme.simplex(table, 0);
    double[] centre = new double[count];
    for (int size = 0; size < count; size++) {
      double worth =
          Arrays.stream(sizes.members[size]).mapToDouble(task -> valuation.worthOfTask[task]).sum();
      centre[size] = table.work[size] > 0 ? worth / table.work[size] : 0;
      for (int type = 0; type < types; type++) {
        double[] only = new double[count];
        only[size] = 1;
        if (table.speed[type][size] > 0) {
          simplex.add(column(type, fill(type, only, 1).best));
        }
      }
    }
    double known = programme.boundOf(valuation);
    double highest = Double.NEGATIVE_INFINITY;
    double smoothing = 1;
    for (long searched = 0; simplex.work() + searched < Programme.MOST_WORK; ) {
      simplex.optimise(Programme.MOST_WORK - searched);
      if (simplex.objective() * programme.unit <= known * (1 + WORTHWHILE)) {
        keepSolution(simplex);
        return valuation;
      }
      double[] prices = new double[count];
      for (int size = 0; size < count; size++) {
        double dual =
            table.work[size] > 0 ? simplex.dual(size) * programme.unit / table.work[size] : 0;
        prices[size] = smoothing * centre[size] + (1 - smoothing) * dual;
      }
      double[] pace = new double[types];
      boolean found = false;
      for (int type = 0; type < types; type++) {
        BestFilling filling = fill(type, prices, NODES);
        searched += WORK_OF_NODE * (2L * count + NODES - filling.nodesLeft());
        pace[type] = filling.worth();
        Column column = column(type, filling.best);
        if (simplex.gains(column, 1e-5)) {
          simplex.add(column);
          found = true;
        }
      }
      double estimate = estimate(prices, pace);
      if (estimate > highest) {
        highest = estimate;
        centre = prices;
      }
      if (!found && smoothing == 0) {
        break;
      }
      smoothing = found || smoothing == 1 ? SMOOTHING : Math.max(0, smoothing - 0.35);
    }
    keepSolution(simplex);
    return programme.better(valuation, proven(centre));
  }

  /** About the bound at these prices of a unit of each size's work. */
  private double estimate(double[] prices, double[] pace) {
    double worth =
        IntStream.range(0, prices.length).mapToDouble(k -> prices[k] * table.work[k]).sum();
    double fleet = 0;
    for (int type = 0; type < types; type++) {
      worth -=
          span.openTime[type]
              * Math.max(0, pace[type] - (programme.forCost ? span.problem.priceOfType(type) : 0));
      fleet += span.machines[type] * pace[type];
    }
    return programme.forCost ? worth : worth / fleet;
  }

  private Valuation proven(double[] prices) {
    double[] worth = new double[sizes.work.length];
    for (int size = 0; size < prices.length; size++) {
      for (int task : sizes.members[size]) {
        worth[task] = prices[size] * sizes.work[task];
      }
    }
    int nodes = Math.max(NODES, NODES_OF_PROOF * 8 / Math.max(8, types));
    double[] pace = new double[types];
    Arrays.setAll(pace, type -> fill(type, prices, nodes).ceiling());
    return new Valuation(span, worth, pace, LowerBound.Source.FILLINGS);
  }

  private BestFilling fill(int type, double[] prices, int nodes) {
    double[] worth = new double[prices.length];
    Arrays.setAll(worth, size -> prices[size] * table.speed[type][size]);
    Requests requests = span.workload.requests();
    return new BestFilling(
        worth,
        table.leastCpu[type],
        table.leastMemory[type],
        Arrays.stream(sizes.members).mapToInt(members -> members.length).toArray(),
        requests.cpuOfType(type),
        requests.memoryOfType(type),
        nodes);
  }

  /** All of a type's VMs run this filling for the span. The type's row comes first. */
  private Column column(int type, int[] filling) {
    IntArrayList rows = IntArrayList.of(sizes.count() + type);
    DoubleArrayList entries = DoubleArrayList.of(-1);
    for (int size = 0; size < filling.length; size++) {
      if (filling[size] > 0) {
        rows.add(size);
        entries.add(
            filling[size]
                * table.speed[type][size]
                * span.machines[type]
                * span.end
                / table.work[size]);
      }
    }
    return new Column(programme.costOf(type), rows.toIntArray(), entries.toDoubleArray());
  }

  private void keepSolution(ColumnSimplex simplex) {
    simplex.solution(
        (column, amount) -> {
          int type = column.rows[0] - sizes.count();
          if (column.entries[0] < 0 && column.rows.length > 1) {
            timeOfType[type] += amount * span.machines[type] * span.end;
          }
        });
  }
}
