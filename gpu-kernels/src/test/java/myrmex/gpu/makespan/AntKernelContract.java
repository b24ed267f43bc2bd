package myrmex.gpu.makespan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every kernel must do: the Java twin, the stand-in, and a GPU. */
abstract class AntKernelContract {
  abstract Device device();

  private AntKernel open(Pairs pairs) {
    return AntKernel.open(device(), pairs, 3, 0, 0);
  }

  private List<Ant> run(Scenario scenario) throws InterruptedException {
    return run(scenario, scenario.generation());
  }

  private List<Ant> run(Scenario scenario, Generation generation) throws InterruptedException {
    try (AntKernel kernel = open(scenario.pairs)) {
      return kernel.run(generation);
    }
  }

  private static void assertSameAsOneThread(List<Ant> ants, Scenario scenario)
      throws InterruptedException {
    assertSameAsOneThread(ants, scenario, scenario.generation());
  }

  private static void assertSameAsOneThread(
      List<Ant> ants, Scenario scenario, Generation generation) throws InterruptedException {
    try (AntKernel reference = AntKernel.open(Device.CPU, scenario.pairs, 1, 0, 0)) {
      assertThat(ants).usingRecursiveComparison().isEqualTo(reference.run(generation));
    }
    for (Ant ant : ants) {
      int[] first = scenario.pairs.first();
      assertThat(IntStream.range(0, scenario.pairs.tasks()))
          .allMatch(
              task -> ant.choice()[task] >= first[task] && ant.choice()[task] < first[task + 1]);
      assertThat(ant.score()).isEqualTo(scenario.score(ant.choice()));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "one task and one machine, 1, 1, 1, 9",
    "more machines than tasks, 3, 40, 5, 1000",
    "a few of each, 33, 5, 3, 1000",
    "more choices than lanes, 50, 70, 70, 100000",
    "ties and zeros, 64, 8, 8, 1",
    "all times zero, 10, 3, 3, 0",
    "the longest times, 200, 16, 6, 1073741824",
    "state too large for shared memory, 3201, 33, 2, 50000"
  })
  void givesTheBitsOfOneJavaThread(
      String unusedName, int tasks, int machines, int choices, int longest)
      throws InterruptedException {
    Scenario scenario = new Scenario(tasks, machines, choices, longest);
    List<Ant> ants = run(scenario);
    assertThat(ants).hasSize(scenario.keep);
    assertSameAsOneThread(ants, scenario);

    scenario.steps = 15_000;
    ants = run(scenario, scenario.auction());
    assertThat(ants).hasSize(scenario.keep).allMatch(ant -> ant.prices().length == tasks);
    assertSameAsOneThread(ants, scenario, scenario.auction());
  }

  /** Worth is in proportion to time, so that cores are cut short and knapsacks give up. */
  @ParameterizedTest
  @ValueSource(longs = {4, 1 << 10, Auction.HIGHEST_BONUS})
  void biddersAgreeWhereKnapsacksAreHard(long bonus) throws InterruptedException {
    Scenario scenario = new Scenario(300, 4, 4, 1_000_000);
    int[] first = scenario.pairs.first();
    for (int task = 0; task < 300; task++) {
      int[] time = scenario.pairs.time();
      Arrays.fill(time, first[task], first[task + 1], time[first[task]]);
    }
    scenario.trailBias = new int[scenario.pairs.count()];
    scenario.bonus = bonus;
    scenario.steps = 30_000;
    Generation generation = scenario.auction(scenario.target, 2 * scenario.target);
    assertSameAsOneThread(run(scenario, generation), scenario, generation);
  }

  @Test
  void anAuctionFindsTheOptimumOfASmallProblemAndStopsThere() throws InterruptedException {
    Scenario scenario = new Scenario(12, 3, 3, 1000);
    long optimum = optimum(scenario, new int[12], 0);
    scenario.redo = 0;
    scenario.backward = false;
    scenario.steps = 1L << 40;
    assertThat(scenario.guides).allMatch(guide -> scenario.pairs.makespan(guide) > optimum);
    assertThat(run(scenario, scenario.auction(optimum, 2 * optimum)))
        .extracting(Ant::score)
        .containsExactly(optimum, optimum, optimum);
  }

  @Test
  void theHighestSurchargeOnTheLongestTimesDoesNotOverflow() throws InterruptedException {
    Scenario scenario = new Scenario(100, 4, 4, Pairs.LONGEST_TIME);
    scenario.surcharge = Generation.Costs.HIGHEST_SURCHARGE;
    List<Ant> ants = run(scenario);
    assertSameAsOneThread(ants, scenario);
    assertThat(ants.get(0).score()).isLessThan(scenario.pairs.makespan(scenario.guides.get(0)));
  }

  @Test
  void keepsTheBestOfMoreAntsThanRunAtOnce() throws InterruptedException {
    Scenario scenario = new Scenario(20, 4, 3, 1000);
    scenario.steps = 20;
    try (AntKernel kernel = open(scenario.pairs)) {
      scenario.ants = 2 * kernel.width() + 5;
      List<Ant> best = kernel.run(scenario.generation());
      assertSameAsOneThread(best, scenario);
      scenario.keep = scenario.ants;
      List<Ant> all = kernel.run(scenario.generation());
      assertThat(all).hasSize(scenario.ants).isSortedAccordingTo(Ant.BEST_FIRST);
      assertThat(best).usingRecursiveComparison().isEqualTo(all.subList(0, 3));
    }
  }

  @Test
  void runsLaterGenerationsWithOtherOrdersFromAnyThread() throws Exception {
    Scenario scenario = new Scenario(40, 6, 4, 1000);
    try (AntKernel kernel = open(scenario.pairs)) {
      List<Ant> before = kernel.run(scenario.generation());
      scenario.seed++;
      scenario.cost = Arrays.stream(scenario.cost).map(cost -> 4096 - cost).toArray();
      scenario.guides = before.stream().map(Ant::choice).toList();
      FutureTask<List<Ant>> after = new FutureTask<>(() -> kernel.run(scenario.generation()));
      new Thread(after).start();
      assertSameAsOneThread(after.get(), scenario);
    }
  }

  @Test
  void anAntThatRedoesNothingReturnsItsGuide() throws InterruptedException {
    Scenario scenario = onlyForward();
    scenario.redo = 0;
    assertThat(run(scenario))
        .hasSize(3)
        .allSatisfy(
            ant -> assertThat(ant.choice()).isEqualTo(scenario.guides.get(ant.number() % 2)));
  }

  @Test
  void aForwardAntFollowsAStrongTrail() throws InterruptedException {
    Scenario scenario = onlyForward();
    scenario.redo = Generation.ONE;
    int[] trodden = scenario.guides.get(1);
    Arrays.stream(trodden).forEach(pair -> scenario.trailBias[pair] = 1 << 28);
    assertThat(run(scenario).get(0).choice()).isEqualTo(trodden);
  }

  @Test
  void aBackwardAntTakesTheCheapestPairsWhereNoMachineIsFull() throws InterruptedException {
    Scenario scenario = onlyForward();
    scenario.backward = true;
    scenario.target = 1L << 40;
    int[] first = scenario.pairs.first();
    int[] choice = run(scenario).get(0).choice();
    for (int task = 0; task < choice.length; task++) {
      int least = Arrays.stream(scenario.cost, first[task], first[task + 1]).min().orElseThrow();
      assertThat(scenario.cost[choice[task]]).isEqualTo(least);
    }
  }

  @Test
  void localSearchFindsTheOptimumOfASmallProblem() throws InterruptedException {
    Scenario scenario = new Scenario(12, 3, 3, 1000);
    long optimum = optimum(scenario, new int[12], 0);
    scenario.cost = new int[scenario.pairs.count()];
    scenario.target = optimum;
    scenario.redo = 0;
    scenario.backward = false;
    scenario.steps = 3000;
    assertThat(scenario.guides).allMatch(guide -> scenario.pairs.makespan(guide) > optimum);
    assertThat(run(scenario).get(0).score()).isEqualTo(optimum);
  }

  @Test
  void withRatesItFindsTheCheapestScheduleThatMeetsTheDeadline() throws InterruptedException {
    Scenario scenario = new Scenario(12, 3, 3, 1000);
    long shortest = optimum(scenario, new int[12], 0);
    scenario.rate = new int[] {5, 1, 3};
    Arrays.setAll(
        scenario.cost, p -> scenario.rate[scenario.pairs.machine()[p]] * scenario.pairs.time()[p]);
    scenario.target = shortest * 5 / 4;
    List<Ant> ants = run(scenario);
    assertSameAsOneThread(ants, scenario);
    assertThat(ants.get(0).score())
        .isEqualTo(optimum(scenario, new int[12], 0))
        .isLessThan(Generation.Costs.LATE);

    scenario.target = shortest - 1;
    ants = run(scenario);
    assertSameAsOneThread(ants, scenario);
    assertThat(ants.get(0).score()).isGreaterThan(Generation.Costs.LATE);
  }

  private static Scenario onlyForward() {
    Scenario scenario = new Scenario(45, 6, 4, 1000);
    scenario.backward = false;
    scenario.steps = 0;
    return scenario;
  }

  private static long optimum(Scenario scenario, int[] choice, int task) {
    Pairs pairs = scenario.pairs;
    if (task == choice.length) {
      return scenario.score(choice);
    }
    long best = Long.MAX_VALUE;
    for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1]; pair++) {
      choice[task] = pair;
      best = Math.min(best, optimum(scenario, choice, task + 1));
    }
    return best;
  }
}
