package myrmex.colony.shared;

import java.util.stream.IntStream;
import myrmex.colony.shared.ColumnSimplex.Column;

/**
 * What the linear programmes share. Tasks may be split, and their dependencies are ignored. There
 * is a row for each size, which must be done once, and then one for each type, whose VMs are open
 * for a limited time. A unit of time is the whole {@link Span}.
 */
final class Programme {
  /** Of one solve, in units of about a nanosecond. */
  static final long MOST_WORK = 200_000_000;

  private static final int SIZES = 128;

  /** What a span more would cost, where the whole fleet costs 1 for one. */
  private static final double OVERTIME = 100;

  final Span span;
  final Sizes sizes;
  final int types;

  /** Whether the objective is the cost, and not the makespan. */
  final boolean forCost;

  /** What the objective is measured in. */
  final double unit;

  Programme(Span span, boolean forCost) {
    this.span = span;
    this.forCost = forCost;
    sizes = new Sizes(span, SIZES);
    types = span.problem.types();
    double wholeFleet =
        IntStream.range(0, types)
            .mapToDouble(type -> span.machines[type] * span.problem.priceOfType(type))
            .sum();
    unit = forCost && wholeFleet > 0 ? wholeFleet * span.end : span.end;
  }

  double boundOf(Valuation prices) {
    return forCost ? prices.cost() : prices.makespan();
  }

  Valuation better(Valuation first, Valuation second) {
    return boundOf(second) > boundOf(first) * (1 + 1e-9) ? second : first;
  }

  /** The rows of the sizes and the types, so many more with no demand, and the column of time. */
  ColumnSimplex simplex(SizeTable table, int moreRows) {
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
  double costOf(int type) {
    return forCost ? span.machines[type] * span.problem.priceOfType(type) * span.end / unit : 0;
  }
}
