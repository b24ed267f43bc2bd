package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Round;
import myrmex.core.task.IndexedTask;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Generation;

/** One island's part of a round: generation after generation of ants, on a GPU or on threads. */
final class Island {
  /**
   * What is known outside the island, as scores.
   *
   * @param bound no ant can score less
   * @param goodEnough the island stops at this score
   * @param best of the best schedule, which the ants may not have found
   */
  record Scores(long bound, long goodEnough, long best) implements Serializable {
    static final Scores NONE = new Scores(0, 0, Long.MAX_VALUE);
    static final Scores DONE = new Scores(0, 0, 0);
  }

  /** Hears of each generation, and answers with what is known elsewhere by then. */
  @FunctionalInterface
  interface Observer {
    /** {@code steps} are those of each of its ants. */
    Scores generationFinished(ScoredSchedule best, long steps);
  }

  /** Runs each island of a round from the same state. */
  record RoundTask(
      ConstructionGraph graph, ColonyState colony, Round round, Device device, Scores scores)
      implements IndexedTask<IslandResult> {
    @Override
    public IslandResult run(int number, int cores) throws InterruptedException {
      return new Island(graph, colony).run(round, device, number, cores, (best, steps) -> scores);
    }
  }

  private final ConstructionGraph graph;
  private final PheromoneMatrix pheromone;
  private final List<IslandResult.Find> finds = new ArrayList<>();
  private List<ScoredSchedule> elite;

  /** The schedules that the next ants start from. */
  private List<ScoredSchedule> guides;

  private int[] taskPrices;
  private AdaptiveParameters parameters;

  /** {@code colony} is not changed. */
  Island(ConstructionGraph graph, ColonyState colony) {
    this.graph = graph;
    this.pheromone = new PheromoneMatrix(graph, colony.pheromone().clone());
    this.elite = graph.usesPheromone() ? colony.elite() : List.of(colony.best());
    this.guides = elite;
    this.taskPrices = colony.taskPrices();
    this.parameters = colony.parameters();
  }

  ColonyState state() {
    return new ColonyState(elite, pheromone.level(), taskPrices, parameters);
  }

  /**
   * Searches until the round's budget is spent, or the score is good enough.
   *
   * @param number of this island, from 0
   * @param threads how many it may use if it runs on the CPU
   */
  IslandResult run(Round round, Device device, int number, int threads, Observer observer)
      throws InterruptedException {
    try (AntKernel kernel = AntKernel.open(device, graph.pairs(), threads, number, round.ants())) {
      long start = System.currentTimeMillis();
      GenerationClock clock = new GenerationClock(round, graph.localSearch(), kernel.width());
      SplittableRandom random = round.randomFor(number).split();
      Scores scores = observer.generationFinished(elite.get(0), 0);
      while (Math.min(elite.get(0).score(), scores.best()) > scores.goodEnough()) {
        Generation generation = next(clock, scores, random);
        if (generation.search().steps() == 0) {
          break;
        }
        String deviceBefore = kernel.device();
        // A budget in steps fixes the generations, whichever device runs them.
        Optional<List<Ant>> ants =
            round.isTimed()
                ? kernel.tryRun(generation, clock.deadlineNanos())
                : Optional.of(kernel.run(generation));
        if (ants.isPresent()) {
          update(ants.get(), generation, scores, clock.wasBrief(), random);
          scores = observer.generationFinished(elite.get(0), generation.search().steps());
        } else {
          clock.restart(kernel.width());
          if (kernel.device().equals(deviceBefore)) {
            break; // The GPU has not failed, so the time is up.
          }
        }
      }
      IslandResult.Run run =
          new IslandResult.Run(
              kernel.device(), clock.stepsTaken(), start, System.currentTimeMillis(), finds);
      return new IslandResult(state(), List.of(run));
    }
  }

  /** It has no steps if the round is over. */
  private Generation next(GenerationClock clock, Scores scores, SplittableRandom random) {
    GenerationPlanner planner =
        new GenerationPlanner(graph, state(), guides, bound(scores), clock.progress());
    if (graph.localSearch() == LocalSearch.AUCTION) {
      long steps = clock.next(parameters.generations(), graph.tasks());
      long lowest = Math.max(bound(scores), scores.goodEnough());
      long best = Math.min(elite.get(0).score(), scores.best());
      return planner.generation(
          random.nextLong(), clock.ants(), AuctionPlanner.of(graph, state(), lowest, best, steps));
    }
    Proposals proposals = Proposals.draw(graph, pheromone.level(), elite.get(0), random);
    long steps = clock.next(parameters.generations(), proposals.pairs().length);
    return planner.generation(random.nextLong(), clock.ants(), steps, proposals);
  }

  private long bound(Scores scores) {
    return Math.max(graph.objective().bound(), scores.bound());
  }

  private void update(
      List<Ant> ants,
      Generation generation,
      Scores scores,
      boolean brief,
      SplittableRandom random) {
    List<ScoredSchedule> found =
        ants.stream().map(ant -> new ScoredSchedule(ant.score(), ant.choice())).toList();
    long score = found.get(0).score();
    long before = elite.get(0).score();
    if (score < before) {
      finds.add(new IslandResult.Find(System.currentTimeMillis(), score));
    }
    List<ScoredSchedule> selected = ColonyState.select(elite, found);
    elite = graph.usesPheromone() ? selected : List.of(selected.get(0));
    if (graph.localSearch() == LocalSearch.AUCTION) {
      // An auction takes several generations to converge, so ants continue from the last ones.
      parameters = parameters.afterAuction(score < before, random);
      taskPrices = AuctionPlanner.meanPrices(ants);
      guides = found.subList(0, Math.min(found.size(), ColonyState.ELITE_SIZE));
      updatePheromone(found, ColonyState.select(elite.subList(0, 1), found));
      return;
    }
    double bound = (double) bound(scores);
    AdaptiveParameters next =
        parameters.afterAnnealing(
            score <= generation.costs().target(), score - bound, before - bound);
    parameters = brief ? next.withHalvingsOf(parameters) : next;
    guides = elite;
    if (graph.usesPheromone()) {
      updatePheromone(found, elite);
    }
  }

  private void updatePheromone(List<ScoredSchedule> found, List<ScoredSchedule> leaders) {
    for (ScoredSchedule schedule : found) {
      pheromone.localUpdate(schedule, 1f / found.size());
    }
    pheromone.globalUpdate(leaders);
    if (graph.uses(Mechanism.BIDIRECTIONAL)) {
      found.forEach(schedule -> pheromone.depositWhereHigher(schedule, elite.get(0).score()));
    }
  }
}
