package myrmex.colony.rental;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Indices;
import myrmex.colony.LowerBound.Source;
import myrmex.colony.shared.FillingProgramme;
import myrmex.colony.timeline.Bound;

/**
 * A cost that no timeline beats if it meets the deadline. Suppose that tasks pay charges, and those
 * on one VM never pay more than the rate of its type. Then any rental satisfies
 *
 * <pre>Σ over types of rate × time rented ≥ Σ over tasks of the least charge</pre>
 *
 * and the bound is the cheapest rental that does, in whole periods and within the quotas.
 */
final class CostBound {
  private static final int MOST_NODES = 200_000;
  private static final int MOST_TYPES = 64;

  private final Terms terms;
  private final double[] rate;
  private final Supply[] supply;

  /** The types that are worth something, by rising price for their worth. */
  private final int[] types;

  private double cheapest = Double.POSITIVE_INFINITY;
  private int nodes;

  private CostBound(Terms terms, double[] rate) {
    this.terms = terms;
    this.rate = rate;
    supply = Supply.ofEachType(terms);
    types =
        IntStream.of(Indices.sortedBy(rate.length, type -> supply[type].leastPrice() / rate[type]))
            .filter(type -> rate[type] > 0 && terms.quota(type) > 0)
            .toArray();
  }

  static Bound of(Terms terms, AreaPrices prices) {
    Bound bound =
        new Bound(byPrices(terms, prices), Source.PRICES)
            .max(new Bound(dearestTask(terms), Source.LONGEST_TASK));
    if (terms.workload().hasDependencies()) {
      for (AreaPrices tried : List.of(prices, AreaPrices.listed(terms, 0.5))) {
        double charges = PathPrices.leastCharges(terms, tried, tried.leastCharges(terms));
        bound =
            bound.max(
                new Bound(cheapestRental(terms, tried.rates(), charges), Source.CRITICAL_PATH));
      }
    }
    return Rush.busiest(terms)
        .map(terms::during)
        .map(rush -> new Bound(byPrices(rush, AreaPrices.of(rush)), Source.WORK))
        .map(bound::max)
        .orElse(bound);
  }

  private static double byPrices(Terms terms, AreaPrices prices) {
    return Stream.of(prices, AreaPrices.listed(terms, 1), AreaPrices.listed(terms, 0))
        .mapToDouble(tried -> cheapestRental(terms, tried.rates(), tried.leastCharges(terms)))
        .max()
        .orElseThrow();
  }

  /** Likewise, where the rate of a type is what its most valuable filling pays. */
  static Bound byFillings(Terms terms) {
    if (!terms.workload().requests().canShare() || terms.deadline() == 0) {
      return new Bound(0, Source.FILLINGS);
    }
    FillingProgramme programme = FillingProgramme.cheapest(terms.workload(), terms.deadline());
    double[] rate = IntStream.range(0, terms.types()).mapToDouble(programme::paceOfType).toArray();
    return new Bound(cheapestRental(terms, rate, programme.worth()), Source.FILLINGS);
  }

  /** The bound for any rates and charges of that kind. */
  static double cheapestRental(Terms terms, double[] rate, double charges) {
    CostBound search = new CostBound(terms, rate);
    double owed = charges * (1 - Terms.ROUNDING);
    double split = owed;
    for (int type = 0; type < rate.length; type++) {
      split -= search.supply[type].profit(rate[type]) * (1 + Terms.ROUNDING / 2);
    }
    if (terms.period() > 0 && search.types.length <= MOST_TYPES && Double.isFinite(owed)) {
      search.rent(0, owed, 0);
      if (search.nodes <= MOST_NODES && Double.isFinite(search.cheapest)) {
        return Math.max(split, search.cheapest);
      }
    }
    return split > 0 ? split : 0;
  }

  /** Tries every number of periods of the type at this place. */
  private void rent(int place, double owed, double cost) {
    if (owed <= 0) {
      cheapest = Math.min(cheapest, cost);
      return;
    }
    if (place == types.length) {
      return;
    }
    int type = types[place];
    double period = terms.period();
    Supply own = supply[type];
    double wholePeriods = Math.rint(own.whole() / period);
    double cut = own.rest() / terms.quota(type);
    double needed = owed / rate[type];
    double most =
        needed <= own.whole() || cut == 0
            ? Math.min(wholePeriods, Math.ceil(needed / period))
            : wholePeriods + Math.min(terms.quota(type), Math.ceil((needed - own.whole()) / cut));
    int next = place + 1 < types.length ? types[place + 1] : -1;
    for (double periods = most; periods >= 0 && ++nodes <= MOST_NODES; periods--) {
      double time =
          Math.min(periods, wholePeriods) * period + Math.max(0, periods - wholePeriods) * cut;
      double left = time >= needed ? 0 : owed - time * rate[type];
      double paid = cost + periods * period * own.price();
      double atLeast =
          left <= 0
              ? paid
              : next < 0
                  ? Double.POSITIVE_INFINITY
                  : paid + left * supply[next].leastPrice() / rate[next];
      if (atLeast < cheapest) {
        rent(place + 1, left, paid);
      } else if (left > 0 && (periods <= wholePeriods || wholePeriods == 0)) {
        // From here down, each period given up is replaced by one that is worth less.
        return;
      }
    }
  }

  /** Some VM is kept for as long as its longest task. */
  private static double dearestTask(Terms terms) {
    double dearest = 0;
    for (int task = 0; task < terms.tasks(); task++) {
      double least = Double.POSITIVE_INFINITY;
      for (int type = 0; type < terms.types() && least > dearest; type++) {
        if (terms.allows(task, type)) {
          double time = terms.problem().timeOnType(task, type);
          least = Math.min(least, terms.rent(type, time * (1 - Terms.ROUNDING)));
        }
      }
      dearest = Math.max(dearest, least);
    }
    return dearest;
  }
}
