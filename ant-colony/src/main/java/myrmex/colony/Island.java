package myrmex.colony;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import myrmex.gpu.Ant;
import myrmex.gpu.AntKernel;
import myrmex.gpu.Generation;

/** One island's share of a round: generation after generation of ants, on a GPU or on threads. */
public final class Island {
  private final Terrain terrain;
  private final Trails trails;
  private final List<Harvest.Find> finds = new ArrayList<>();
  private List<Ant> elite;
  private Mood mood;

  private Island(Terrain terrain, Nest nest) {
    this.terrain = terrain;
    this.trails = new Trails(terrain, nest.trail.clone());
    this.elite = terrain.learns ? nest.elite : List.of(nest.best());
    this.mood = nest.mood;
  }

  /**
   * Searches from {@code nest}, which is left as it is.
   *
   * @param island this island's number, from 0
   * @param threads how many threads it may use if it runs on the CPU
   */
  public static Harvest search(Terrain terrain, Nest nest, Round round, int island, int threads)
      throws InterruptedException {
    try (AntKernel kernel =
        AntKernel.open(round.device, terrain.pairs, threads, island, round.ants)) {
      long start = System.currentTimeMillis();
      Pace pace = new Pace(round, kernel.width());
      Island search = new Island(terrain, nest);
      search.run(kernel, pace, round.goodEnough, random(round, island));
      return new Harvest(
          new Nest(search.elite, search.trails.levels(), search.mood),
          List.of(
              new Harvest.Shift(
                  kernel.device(),
                  pace.stepsTaken(),
                  start,
                  System.currentTimeMillis(),
                  search.finds)));
    }
  }

  private static SplittableRandom random(Round round, int island) {
    long place = (long) round.number * Budget.MOST_ISLANDS + island;
    return new SplittableRandom(new SplittableRandom(round.seed).nextLong() + place).split();
  }

  private void run(AntKernel kernel, Pace pace, long goodEnough, SplittableRandom random)
      throws InterruptedException {
    while (elite.get(0).score() > goodEnough) {
      Proposals proposals = Proposals.draw(terrain, trails.levels(), elite.get(0), random);
      double progress = pace.progress();
      long steps = pace.next(mood.generations(), proposals.pairs().length);
      if (steps == 0) {
        return;
      }

      Generation generation =
          new Briefing(terrain, trails.levels(), elite, mood, progress)
              .generation(random.nextLong(), pace.ants(), steps, proposals);
      // A budget in steps fixes the generations, whichever device runs them.
      Optional<List<Ant>> ants =
          pace.isTimed() ? kernel.tryRun(generation) : Optional.of(kernel.run(generation));
      if (ants.isPresent()) {
        learn(ants.get(), generation.market().target(), pace.wasBrief());
      } else {
        pace.restart(kernel.width());
      }
    }
  }

  private void learn(List<Ant> ants, long target, boolean brief) {
    long score = ants.get(0).score();
    double bound = (double) terrain.aim.bound();
    Mood next = mood.after(score <= target, score - bound, elite.get(0).score() - bound);
    mood = brief ? next.withCautionOf(mood) : next;
    if (score < elite.get(0).score()) {
      finds.add(new Harvest.Find(System.currentTimeMillis(), score));
    }
    elite = Nest.select(elite, ants);

    if (terrain.learns) {
      layTrails(ants);
    } else {
      elite = elite.subList(0, 1);
    }
  }

  private void layTrails(List<Ant> ants) {
    for (Ant ant : ants) {
      trails.wear(ant, 1f / ants.size());
    }
    trails.reinforce(elite);
    if (terrain.uses(Mechanism.BIDIRECTIONAL)) {
      ants.forEach(ant -> trails.depositWhereHigher(ant, elite.get(0).score()));
    }
  }
}
