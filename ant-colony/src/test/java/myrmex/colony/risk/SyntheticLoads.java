package myrmex.colony.risk;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.Packer;

/**
 * Made-up loads of one metric, in steps of half an hour: some days to plan from, and as many after.
 */
record SyntheticLoads(History past, History later) {
  static final int DAY = 48;
  static final long STEP_SECONDS = 1800;
  static final Estate HOSTS = Estate.identical(new double[] {100});

  interface Load {
    double at(int series, int step, Random random);
  }

  static SyntheticLoads of(int series, int days, Load load) {
    int steps = days * DAY;
    Random random = new Random(1);
    List<double[]> rows =
        IntStream.range(0, series)
            .mapToObj(
                one ->
                    IntStream.range(0, 2 * steps)
                        .mapToDouble(step -> Math.max(0, load.at(one, step, random)))
                        .toArray())
            .toList();
    History all =
        new History(
            LongStream.range(0, 2L * steps).map(step -> step * STEP_SECONDS).toArray(),
            STEP_SECONDS,
            rows,
            new int[series],
            Collections.nCopies(series, new double[] {Double.NaN}));
    int[] each = IntStream.range(0, series).toArray();
    return new SyntheticLoads(all.part(each, 0, steps), all.part(each, steps, 2 * steps));
  }

  SyntheticLoads sized(double size) {
    return new SyntheticLoads(
        new History(
            past.times(),
            STEP_SECONDS,
            past.values(),
            past.firstSteps(),
            Collections.nCopies(past.series(), new double[] {size})),
        later);
  }

  Outlook outlook(Estate estate, double target) {
    return Outlook.of(past, estate, past.seconds(), target, 1);
  }

  RiskPlan plan(double target) throws IOException, InterruptedException {
    return plan(outlook(HOSTS, target), HOSTS, Rules.NONE, null);
  }

  RiskPlan plan(Outlook outlook, Estate estate, Rules rules, Migration running)
      throws IOException, InterruptedException {
    Packer packer = new Packer().method(Packer.Method.GREEDY).hosts(estate).rules(rules);
    int[] start =
        (running == null ? packer : packer.from(running))
            .pack(outlook.meansOf(demands(past, estate)))
            .hostOf();
    return new RiskPlanner(outlook, estate, rules, Budget.ofSteps(400_000, 1, 1, 1), 1)
        .plan(start, running);
  }

  /** The share of the later host-steps that are overloaded. */
  double overload(RiskPlan plan, Estate estate) {
    Demands truth = demands(later, Estate.identical(new double[] {Double.POSITIVE_INFINITY}));
    return (double) truth.overloadedSteps(plan.hostOf(), estate) / hosts(plan) / later.steps();
  }

  static int hosts(RiskPlan plan) {
    return (int) Arrays.stream(plan.hostOf()).distinct().count();
  }

  private static Demands demands(History loads, Estate estate) {
    return new Demands(
        IntStream.range(0, loads.series()).mapToObj(one -> "s" + one).toList(),
        List.of("cpu"),
        estate.largest(),
        loads.times(),
        loads.values());
  }
}
