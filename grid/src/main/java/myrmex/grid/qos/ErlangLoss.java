package myrmex.grid.qos;

/** Erlang's loss formula, which holds for Poisson arrivals and any distribution of durations. */
final class ErlangLoss {
  private ErlangLoss() {}

  /**
   * The share of requests that find a free server. Between whole numbers of servers it is
   * interpolated.
   *
   * @param offered the mean number that would be served at once, if none were refused
   */
  static double acceptance(double offered, double servers) {
    double refused = 1;
    for (int whole = 0; whole < servers && refused > 0; whole++) {
      double withOneMore = offered * refused / (whole + 1 + offered * refused);
      refused += Math.min(1, servers - whole) * (withOneMore - refused);
    }
    return 1 - refused;
  }
}
