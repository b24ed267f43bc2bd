package myrmex.colony.shared;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.LowerBound;
import myrmex.colony.Requests;
import myrmex.colony.Workload;
import myrmex.colony.shared.ColumnSimplex.Column;
import myrmex.colony.timeline.Bound;

/**
 * Two linear programmes for tasks that may be split, and whose dependencies are ignored. The first
 * shares out each type's CPU and memory. The second says for how long each type runs each filling:
 * a set of tasks that fit one VM side by side. Their duals are prices, which prove a bound.
 *
 * <p>Each has a row for each size, which must be done once, and one for each type, whose VMs are
 * open for a limited time. A unit of time is the whole {@link Span}.
 */
public final class FillingProgramme {
  private static final int SIZES = 128;

  /** With more types, a unit of each resource has one price throughout the fleet. */
  private static final int MOST_TYPES = 256;

  private static final long MOST_WORK = 400_000_000;
  private static final int WORK_OF_NODE = 60;
  private static final int NODES = 1_000;
  private static final int NODES_OF_PROOF = 100_000;

  /** The part of the best prices so far in those that the next fillings are sought for. */
  private static final double SMOOTHING = 0.7;

  /** What a span more would cost, where the dearest type costs 1 for one. */
  private static final double OVERTIME = 100;

  final Span span;
  final Sizes sizes;
  private final boolean forCost;
  private final int types;

  /** What the objective is measured in. */
  private final double unit;

  /** By type and size, the share of the size that the solution runs there. */
  double[][] shares;

  Valuation valuation;
  private double[] timeOfType;

  private FillingProgramme(Workload workload, double end, boolean forCost) {
    this.span = new Span(workload, end);
    this.forCost = forCost;
    sizes = new Sizes(span, SIZES);
    types = span.problem.types();
    double wholeFleet =
        IntStream.range(0, types)
            .mapToDouble(j -> span.machines[j] * span.problem.priceOfType(j))
            .sum();
    unit = forCost && wholeFleet > 0 ? wholeFleet * end : end;
    shares = new double[0][];
    timeOfType = new double[types];
    valuation = better(uniform(1, 0), uniform(0, 1));
    if (types <= MOST_TYPES && end > 0) {
      SizeTable table = new SizeTable(span, sizes);
      valuation = better(valuation, byArea(table));
      valuation = better(valuation, byFillings(table));
    }
  }

  /** For the makespan. Some timeline must end by {@code known}. */
  public static FillingProgramme shortest(Workload workload, double known) {
    return new FillingProgramme(workload, known, false);
  }

  /** For the cost of VMs that are paid while they work. Each task alone must meet the deadline. */
  public static FillingProgramme cheapest(Workload workload, double deadline) {
    return new FillingProgramme(workload, deadline, true);
  }

  /** On the makespan, or on the cost. */
  public Bound bound() {
    return new Bound(boundOf(valuation), valuation.source);
  }

  /** For how long the solution runs the type's VMs in all; 0 if there are too many types. */
  public double timeOfType(int type) {
    return timeOfType[type];
  }

  /** What all tasks are worth at the prices of the bound. */
  public double worth() {
    return Arrays.stream(valuation.worthOfTask).sum();
  }

  /** The most of that worth that one VM of the type gets done in a unit of time. */
  public double paceOfType(int type) {
    return valuation.paceOfType[type];
  }

  private double boundOf(Valuation prices) {
    return forCost ? prices.cost() : prices.makespan();
  }

  private Valuation better(Valuation first, Valuation second) {
    return boundOf(second) > boundOf(first) * (1 + 1e-9) ? second : first;
  }

  /** CPU and memory count alike, each by its share of the fleet's. */
  Valuation byPlainArea() {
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
      forCpu[type] = cpuPart * (forCost ? price : speed * requests.cpuOfType(type));
      forMemory[type] = memoryPart * (forCost ? price : speed * requests.memoryOfType(type));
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

  /** The rows of the sizes and the types, so many more with no demand, and the column of time. */
  private ColumnSimplex programme(SizeTable table, int moreRows) {
    int count = sizes.count();
    double[] demand = new double[count + types + moreRows];
    double[] lengthens = new double[types];
    for (int size = 0; size < count; size++) {
      demand[size] = table.work[size] > 0 ? 1 : 0;
    }
    for (int type = 0; type < types; type++) {
      if (span.machines[type] > 0) {
        double open = span.openTime[type] / span.machines[type] / span.end;
        demand[count + type] = forCost ? -open : 1 - open;
        lengthens[type] = 1;
      }
    }
    ColumnSimplex simplex = new ColumnSimplex(demand);
    simplex.add(
        new Column(
            forCost ? OVERTIME : 1, IntStream.range(count, count + types).toArray(), lengthens));
    return simplex;
  }

  /** What it costs to run all of a type's VMs for the span. */
  private double costOf(int type) {
    return forCost ? span.machines[type] * span.problem.priceOfType(type) * span.end / unit : 0;
  }

  private Valuation byArea(SizeTable table) {
    ColumnSimplex simplex = programme(table, 2 * types);
    int firstArea = sizes.count() + types;
    for (int type = 0; type < types; type++) {
      int cpuRow = firstArea + 2 * type;
      simplex.add(
          new Column(
              costOf(type),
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
    simplex.optimise(MOST_WORK);
    double[] forCpu = new double[types];
    double[] forMemory = new double[types];
    for (int type = 0; type < types; type++) {
      double scale = span.machines[type] == 0 ? 0 : unit / (span.machines[type] * span.end);
      forCpu[type] = scale * simplex.dual(firstArea + 2 * type);
      forMemory[type] = scale * simplex.dual(firstArea + 2 * type + 1);
    }
    return atRents(forCpu, forMemory);
  }

  /** Column generation, from the prices so far. */
  private Valuation byFillings(SizeTable table) {
    int count = sizes.count();
    ColumnSimplex simplex = programme(table, 0);
    double[] centre = new double[count];
    for (int size = 0; size < count; size++) {
      double worth =
          Arrays.stream(sizes.members[size]).mapToDouble(task -> valuation.worthOfTask[task]).sum();
      centre[size] = table.work[size] > 0 ? worth / table.work[size] : 0;
      for (int type = 0; type < types; type++) {
        double[] only = new double[count];
        only[size] = 1;
        if (table.speed[type][size] > 0) {
          simplex.add(column(table, type, fill(table, type, only, 1).best));
        }
      }
    }
    double highest = Double.NEGATIVE_INFINITY;
    double smoothing = 1;
    for (long searched = 0; simplex.work() + searched < MOST_WORK; ) {
      simplex.optimise(MOST_WORK - searched);
      double[] prices = new double[count];
      for (int size = 0; size < count; size++) {
        double dual = table.work[size] > 0 ? simplex.dual(size) * unit / table.work[size] : 0;
        prices[size] = smoothing * centre[size] + (1 - smoothing) * dual;
      }
      double[] pace = new double[types];
      boolean found = false;
      for (int type = 0; type < types; type++) {
        BestFilling filling = fill(table, type, prices, NODES);
        searched += WORK_OF_NODE * (2L * count + NODES - filling.nodesLeft());
        pace[type] = filling.worth();
        Column column = column(table, type, filling.best);
        if (simplex.gains(column, 1e-5)) {
          simplex.add(column);
          found = true;
        }
      }
      double estimate = estimate(table, prices, pace);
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
    return proven(table, centre);
  }

  /** About the bound at these prices of a unit of each size's work. */
  private double estimate(SizeTable table, double[] prices, double[] pace) {
    double worth =
        IntStream.range(0, prices.length).mapToDouble(k -> prices[k] * table.work[k]).sum();
    double fleet = 0;
    for (int type = 0; type < types; type++) {
      worth -=
          span.openTime[type]
              * Math.max(0, pace[type] - (forCost ? span.problem.priceOfType(type) : 0));
      fleet += span.machines[type] * pace[type];
    }
    return forCost ? worth : worth / fleet;
  }

  private Valuation proven(SizeTable table, double[] prices) {
    double[] worth = new double[sizes.work.length];
    for (int size = 0; size < prices.length; size++) {
      for (int task : sizes.members[size]) {
        worth[task] = prices[size] * sizes.work[task];
      }
    }
    int nodes = Math.max(NODES, NODES_OF_PROOF * 8 / Math.max(8, types));
    double[] pace = new double[types];
    Arrays.setAll(pace, type -> fill(table, type, prices, nodes).ceiling());
    return new Valuation(span, worth, pace, LowerBound.Source.FILLINGS);
  }

  private BestFilling fill(SizeTable table, int type, double[] prices, int nodes) {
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
  private Column column(SizeTable table, int type, int[] filling) {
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
    return new Column(costOf(type), rows.toIntArray(), entries.toDoubleArray());
  }

  private void keepSolution(ColumnSimplex simplex) {
    shares = new double[types][sizes.count()];
    simplex.solution(
        (column, amount) -> {
          int type = column.rows[0] - sizes.count();
          if (column.entries[0] < 0 && column.rows.length > 1) {
            timeOfType[type] += amount * span.machines[type] * span.end;
            for (int i = 1; i < column.rows.length; i++) {
              shares[type][column.rows[i]] += amount * column.entries[i];
            }
          }
        });
  }
}
