package myrmex.colony.order;

import java.util.SplittableRandom;

/** Copies the best order, and decides a few of its places anew by the trails. */
final class OrderAnt {
  /** The chance that it decides one more stretch of the order. */
  private static final double ANOTHER_STRETCH = 0.33;

  /** The chance that a stretch goes on to the next place, so that jobs move together. */
  private static final double ANOTHER_PLACE = 0.4;

  /** Added to each trail, so that no choice is ever ruled out. */
  private static final double CURIOSITY = 0.02;

  final int[] order;

  private final Plan plan;
  private final Trails trails;
  private final SplittableRandom random;
  private final double[] appeal;
  private final double[] wheel;

  OrderAnt(Plan plan, Trails trails, SplittableRandom random) {
    this.plan = plan;
    this.trails = trails;
    this.random = random;
    this.order = new int[plan.claims.length];
    this.appeal = new double[order.length];
    this.wheel = new double[order.length];
    for (int job = 0; job < order.length; job++) {
      // Merits span many powers of ten, and their fourth root does not drown the trails.
      appeal[job] = Math.sqrt(Math.sqrt(plan.claims[job].merit()));
    }
  }

  /** From the first place to the last, it chooses which job follows. That brings jobs forward. */
  void walkForward() {
    System.arraycopy(plan.order, 0, order, 0, order.length);
    do {
      int place = earlyPlace();
      int skipped = 1;
      do {
        int previous = place == 0 ? Trails.NEST : order[place - 1];
        for (int other = place + skipped; other < order.length; other++) {
          wheel[other] = (CURIOSITY + trails.get(previous, order[other])) * appeal[order[other]];
        }
        move(spin(place + skipped, order.length), place);
        skipped = 0;
      } while (++place < order.length - 1 && random.nextDouble() < ANOTHER_PLACE);
    } while (random.nextDouble() < ANOTHER_STRETCH);
  }

  /** From the last place to the first, it chooses which job goes before. That puts jobs off. */
  void walkBackward() {
    System.arraycopy(plan.order, 0, order, 0, order.length);
    do {
      int place = 1 + random.nextInt(order.length - 1);
      int skipped = 1;
      do {
        int next = place == order.length - 1 ? Trails.NEST : order[place + 1];
        for (int other = 0; other <= place - skipped; other++) {
          wheel[other] = (CURIOSITY + trails.get(order[other], next)) / appeal[order[other]];
        }
        move(spin(0, place - skipped + 1), place);
        skipped = 0;
      } while (--place > 0 && random.nextDouble() < ANOTHER_PLACE);
    } while (random.nextDouble() < ANOTHER_STRETCH);
  }

  /** The first places decide what starts now, so they are drawn most often. */
  private int earlyPlace() {
    double share = random.nextDouble();
    return (int) (share * share * (order.length - 1));
  }

  private int spin(int from, int to) {
    double total = 0;
    for (int place = from; place < to; place++) {
      total += wheel[place];
    }
    double left = random.nextDouble() * total;
    int place = from;
    while (place < to - 1 && (left -= wheel[place]) > 0) {
      place++;
    }
    return place;
  }

  private void move(int from, int to) {
    int job = order[from];
    if (from > to) {
      System.arraycopy(order, to, order, to + 1, from - to);
    } else {
      System.arraycopy(order, from + 1, order, from, to - from);
    }
    order[to] = job;
  }
}
