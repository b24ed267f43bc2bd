package myrmex.colony;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Generation;

/** One island's share of a round: generation after generation of ants, on a GPU or on threads. */
public final class Island {
  /** Hears of each generation, and tells what is known elsewhere by then. */
  @FunctionalInterface
  interface Observer {
    /** {@code steps} are those of each of its ants. */
    Round.Scores generationFinished(Ant best, long steps);
  }

  private final Terrain terrain;
  private final Trails trails;
  private final List<Harvest.Find> finds = new ArrayList<>();
  private List<Ant> elite;

  /** The schedules that the next ants follow. */
  private List<Ant> guides;

  private int[] taskPrices;
  private Mood mood;

  /** {@code nest} is left as it is. */
  Island(Terrain terrain, Nest nest) {
    this.terrain = terrain;
    this.trails = new Trails(terrain, nest.trail.clone());
    this.elite = terrain.learns() ? nest.elite : List.of(nest.best());
    this.guides = elite;
    this.taskPrices = nest.taskPrices;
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
    Island search = new Island(terrain, nest);
    Harvest.Shift shift = search.run(round, island, threads, (best, steps) -> round.scores);
    return new Harvest(search.nest(), List.of(shift));
  }

  Nest nest() {
    return new Nest(elite, trails.levels(), taskPrices, mood);
  }

  Harvest.Shift run(Round round, int island, int threads, Observer observer)
      throws InterruptedException {
    try (AntKernel kernel =
        AntKernel.open(round.device, terrain.pairs, threads, island, round.ants)) {
      long start = System.currentTimeMillis();
      Pace pace = new Pace(round, terrain.method, kernel.width());
      SplittableRandom random = random(round, island);
      Round.Scores scores = observer.generationFinished(elite.get(0), 0);
      while (Math.min(elite.get(0).score(), scores.best()) > scores.goodEnough()) {
        Optional<Generation> generation = next(pace, scores, random);
        if (generation.isEmpty()) {
          break;
        }
        String device = kernel.device();
        // A budget in steps fixes the generations, whichever device runs them.
        Optional<List<Ant>> ants =
            round.isTimed()
                ? kernel.tryRun(generation.get(), pace.deadlineNanos())
                : Optional.of(kernel.run(generation.get()));
        if (ants.isPresent()) {
          learn(ants.get(), generation.get(), scores, pace.wasBrief(), random);
          scores = observer.generationFinished(elite.get(0), generation.get().search().steps());
        } else {
          pace.restart(kernel.width());
          if (kernel.device().equals(device)) {
            break; // The GPU has not failed, so the time is up.
          }
        }
      }
      return new Harvest.Shift(
          kernel.device(), pace.stepsTaken(), start, System.currentTimeMillis(), finds);
    }
  }

  private static SplittableRandom random(Round round, int island) {
    long place = (long) round.number * Budget.MOST_ISLANDS + island;
    return new SplittableRandom(new SplittableRandom(round.seed).nextLong() + place).split();
  }

  /** Empty if the round is over. */
  private Optional<Generation> next(Pace pace, Round.Scores scores, SplittableRandom random) {
    Briefing briefing =
        new Briefing(
            terrain,
            trails.levels(),
            guides,
            elite.get(0).score(),
            mood,
            bound(scores),
            pace.progress());
    Generation generation;
    if (terrain.method == Method.AUCTION) {
      long steps = pace.next(mood.generations(), terrain.pairs.tasks());
      long lowest = Math.max(bound(scores), scores.goodEnough());
      long best = Math.min(elite.get(0).score(), scores.best());
      generation =
          briefing.generation(
              random.nextLong(), pace.ants(), AuctionPlan.of(terrain, nest(), lowest, best, steps));
    } else {
      Proposals proposals = Proposals.draw(terrain, trails.levels(), elite.get(0), random);
      long steps = pace.next(mood.generations(), proposals.pairs().length);
      generation = briefing.generation(random.nextLong(), pace.ants(), steps, proposals);
    }
    return generation.search().steps() == 0 ? Optional.empty() : Optional.of(generation);
  }

  private long bound(Round.Scores scores) {
    return Math.max(terrain.aim.bound(), scores.bound());
  }

  private void learn(
      List<Ant> ants,
      Generation generation,
      Round.Scores scores,
      boolean brief,
      SplittableRandom random) {
    long score = ants.get(0).score();
    long before = elite.get(0).score();
    if (score < before) {
      finds.add(new Harvest.Find(System.currentTimeMillis(), score));
    }
    List<Ant> selected = Nest.select(elite, ants);
    elite = terrain.learns() ? selected : selected.subList(0, 1);
    if (terrain.method == Method.AUCTION) {
      // An auction's walk is longer than a generation, so ants go on from where the last ones were.
      mood = mood.afterAuction(score < before, random);
      taskPrices = AuctionPlan.meanPrices(ants);
      guides = ants.subList(0, Math.min(ants.size(), Nest.ELITE));
      layTrails(ants, Nest.select(elite.subList(0, 1), ants));
      return;
    }
    double bound = (double) bound(scores);
    Mood next = mood.after(score <= generation.market().target(), score - bound, before - bound);
    mood = brief ? next.withCautionOf(mood) : next;
    guides = elite;
    if (terrain.learns()) {
      layTrails(ants, elite);
    }
  }

  private void layTrails(List<Ant> ants, List<Ant> leaders) {
    for (Ant ant : ants) {
      trails.wear(ant, 1f / ants.size());
    }
    trails.reinforce(leaders);
    if (terrain.uses(Mechanism.BIDIRECTIONAL)) {
      ants.forEach(ant -> trails.depositWhereHigher(ant, elite.get(0).score()));
    }
  }
}
