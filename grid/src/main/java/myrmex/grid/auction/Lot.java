package myrmex.grid.auction;

/**
 * An owner's resource, which is sold anew in each round.
 *
 * @param reserve what a round costs the owner, who sells for no less
 */
record Lot(int market, double speed, long cores, double reserve) {
  double size() {
    return speed * cores;
  }
}
