package myrmex.colony.rental;

/**
 * The time that all VMs of one type can work by the deadline, and its price. Whole periods come at
 * the list price. The period that the deadline cuts short is paid in full, so its time costs more.
 *
 * @param whole the time in whole periods; all of it where there is no billing
 * @param rest the time in the periods that are cut short
 */
record Supply(double whole, double price, double rest, double restPrice) {
  static Supply of(Terms terms, int type) {
    double price = terms.problem().priceOfType(type);
    double period = terms.period();
    double span = terms.rush().length();
    double cut = period == 0 ? 0 : span % period;
    int vms = terms.quota(type);
    return new Supply(
        vms * (span - cut), price, vms * cut, cut == 0 ? price : price * period / cut);
  }

  static Supply[] ofEachType(Terms terms) {
    Supply[] supplies = new Supply[terms.types()];
    for (int type = 0; type < supplies.length; type++) {
      supplies[type] = of(terms, type);
    }
    return supplies;
  }

  /** The least that a unit of time costs. */
  double leastPrice() {
    return whole > 0 ? price : restPrice;
  }

  /** The most that an owner gains who rents this time and sells it at {@code rate}. */
  double profit(double rate) {
    return whole * Math.max(0, rate - price) + rest * Math.max(0, rate - restPrice);
  }

  /** Of the amounts that such an owner would offer, the nearest to the demand. */
  double offered(double rate, double demand) {
    double least = (rate > price ? whole : 0) + (rate > restPrice ? rest : 0);
    double most = (rate >= price ? whole : 0) + (rate >= restPrice ? rest : 0);
    return Math.max(least, Math.min(most, demand));
  }

  /** A rate that moves stops where the offer changes. */
  double moved(double from, double to) {
    boolean crosses = (from < restPrice && to > restPrice) || (from > restPrice && to < restPrice);
    return Math.max(leastPrice(), crosses ? restPrice : to);
  }
}
