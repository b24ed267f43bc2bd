package myrmex.colony;

import java.util.List;
import java.util.SplittableRandom;
import myrmex.gpu.Ant;
import myrmex.gpu.AntKernel;
import myrmex.gpu.Generation;

/** One island's share of a round: generation after generation of ants, on a GPU or on threads. */
public final class Island {
  /** The share of the gap that ants set out to close. It rises for as long as they succeed. */
  private static final double USUAL_AMBITION = 0.3;

  private static final double FIRST_AMBITION = 0.95;

  private final Terrain terrain;
  private final Trails trails;
  private List<Ant> elite;
  private int generations;
  private double ambition = USUAL_AMBITION;

  private Island(Terrain terrain, Nest nest) {
    this.terrain = terrain;
    this.trails = new Trails(terrain, nest.trail.clone());
    this.elite = nest.elite;
    this.generations = nest.generations;
  }

  /**
   * Searches from {@code nest}, which is left as it is.
   *
   * @param island this island's number, from 0
   * @param threads how many threads it may use if it runs on the CPU
   */
  public static Harvest search(Terrain terrain, Nest nest, Round round, int island, int threads)
      throws InterruptedException {
    try (AntKernel kernel = AntKernel.open(round.device, terrain.pairs, threads, island)) {
      long start = System.currentTimeMillis();
      Pace pace = new Pace(round, kernel.width());
      Island search = new Island(terrain, nest);
      search.run(kernel, pace, round.goodEnough, random(round, island));
      return new Harvest(
          new Nest(search.elite, search.trails.levels(), search.generations),
          List.of(
              new Harvest.Shift(
                  kernel.device(), pace.stepsTaken(), start, System.currentTimeMillis())));
    }
  }

  private static SplittableRandom random(Round round, int island) {
    long place = (long) round.number * Budget.MOST_ISLANDS + island;
    return new SplittableRandom(new SplittableRandom(round.seed).nextLong() + place).split();
  }

  private void run(AntKernel kernel, Pace pace, long goodEnough, SplittableRandom random)
      throws InterruptedException {
    while (elite.get(0).makespan() > goodEnough) {
      Proposals proposals = Proposals.draw(terrain, trails.levels(), random);
      double progress = pace.progress();
      long steps = pace.next(generations, proposals.pairs().length);
      if (steps == 0) {
        return;
      }
      boolean guided = generations > 0;
      Generation generation =
          new Briefing(terrain, trails.levels(), elite, progress)
              .generation(
                  random.nextLong(),
                  pace.ants(),
                  steps,
                  proposals,
                  guided ? ambition : FIRST_AMBITION,
                  guided);
      List<Ant> ants = kernel.run(generation);
      learn(ants, generation.market().target());
    }
  }

  private void learn(List<Ant> ants, long target) {
    boolean reached = ants.get(0).makespan() <= target;
    ambition = reached ? (1 + ambition) / 2 : (USUAL_AMBITION + ambition) / 2;
    elite = Nest.select(elite, ants);
    for (Ant ant : ants) {
      trails.wear(ant, 1f / ants.size());
    }
    trails.reinforce(elite);
    if (terrain.uses(Mechanism.BIDIRECTIONAL)) {
      ants.forEach(ant -> trails.depositWhereHigher(ant, elite.get(0).makespan()));
    }
    generations++;
  }
}
