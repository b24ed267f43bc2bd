package myrmex.gpu.makespan;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Construction;
import myrmex.gpu.makespan.Generation.Costs;

/** Seeded random pairs, and a generation for them that a test can vary. */
public final class Scenario {
  public final Pairs pairs;
  long seed = 7;
  int ants = 3;
  int keep = 3;
  int redo = Generation.ONE / 2;
  boolean backward = true;
  long steps = 1500;
  int[] cost;
  int[] trailBias;
  List<int[]> guides;
  long target;
  int surcharge = 1 << 18;
  int costShift;
  long bonus = 1 << 17;
  int[] rate = new int[0];

  /** Each task gets from one to {@code choices} machines, and times from 0 to {@code longest}. */
  public Scenario(int tasks, int machines, int choices, int longest) {
    Random random = new Random(tasks * 31L + machines);
    int[] first = new int[tasks + 1];
    Arrays.setAll(first, i -> i == 0 ? 0 : first[i - 1] + 1 + random.nextInt(choices));
    int[] machine =
        IntStream.range(0, tasks)
            .flatMap(i -> random.ints(0, machines).distinct().limit(first[i + 1] - first[i]))
            .toArray();
    int[] time = random.ints(machine.length, 0, longest + 1).toArray();
    pairs = new Pairs(machines, first, machine, time);
    cost = random.ints(machine.length, 0, 4096).toArray();
    trailBias = random.ints(machine.length, 0, 2048).toArray();
    guides =
        Stream.generate(
                () ->
                    IntStream.range(0, tasks)
                        .map(i -> random.nextInt(first[i], first[i + 1]))
                        .toArray())
            .limit(2)
            .toList();
    target = (long) tasks * longest / 2 / machines * 3 / 4;
    costShift = Math.getExponent(1.0 + longest) + 3;
  }

  /** The score as {@link Costs} defines it. */
  long score(int[] choice) {
    long makespan = pairs.makespan(choice);
    if (rate.length == 0 || makespan > target) {
      return rate.length == 0 ? makespan : Costs.LATE + makespan;
    }
    return Arrays.stream(choice)
        .mapToLong(p -> (long) rate[pairs.machine()[p]] * pairs.time()[p])
        .sum();
  }

  /** The same ants with an auction, in which a task is worth about its first pair's time. */
  Generation auction(long lowest, long highest) {
    double scale = (1 << 20) / (1.0 + Arrays.stream(pairs.time()).max().orElseThrow());
    int[] price = new int[pairs.tasks()];
    Arrays.setAll(price, task -> 1 + (int) (scale * pairs.time()[pairs.first()[task]]));
    Generation annealing = generation();
    return new Generation(
        seed,
        ants,
        keep,
        annealing.construction(),
        annealing.costs(),
        new Auction(
            price,
            trailBias,
            steps,
            new Auction.Trials(lowest, highest, 1, Generation.ONE / 4),
            new Auction.Bonus(
                bonus * Generation.ONE / 4,
                bonus * Generation.ONE,
                Generation.ONE / 16,
                Generation.ONE / 2)));
  }

  /** With every trial that the kernel allows. */
  Generation auction() {
    return auction(0, Pairs.LONGEST_TIME - 1);
  }

  public Generation generation() {
    int[] surcharges = new int[pairs.machines()];
    Arrays.setAll(surcharges, machine -> surcharge - machine % 7 * (surcharge / 16));
    int[] firstProposal = new int[pairs.machines() + 1];
    IntStream.Builder proposals = IntStream.builder();
    for (int machine = 0; machine < pairs.machines(); machine++) {
      int j = machine;
      List<Integer> own =
          IntStream.range(0, pairs.count()).filter(p -> pairs.machine()[p] == j).boxed().toList();
      Collections.nCopies(Annealing.REFILLS, own).forEach(copy -> copy.forEach(proposals::add));
      firstProposal[machine + 1] = firstProposal[machine] + Annealing.REFILLS * own.size();
    }
    long temperature = 1024L * Generation.ONE;
    return new Generation(
        seed,
        ants,
        keep,
        new Construction(guides, redo, trailBias, temperature, backward),
        new Costs(
            cost, costShift, target, surcharges, Generation.ONE / 8, Generation.ONE / 4, rate),
        new Annealing(
            proposals.build().toArray(), firstProposal, steps, 77, temperature, 1_000_000_000));
  }
}
