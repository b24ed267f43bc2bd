package myrmex.gpu.makespan;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntThreads;
import myrmex.gpu.ant.BestAnts;
import myrmex.gpu.ant.CounterRandom;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.makespan.Generation.Annealing;
import org.jspecify.annotations.Nullable;

/** The CPU kernel: threads take the ants of a generation one by one. */
final class JavaAnts implements Backend<Generation, List<Ant>> {
  /** One thread's local search, whose arrays serve one ant after another. */
  interface Walker {
    /** Runs the ant with this number and this key to its random draws, and returns its score. */
    long walk(int number, long key);

    /** The result of the last ant, as {@link Ant#split} takes it. */
    int[] result();
  }

  private final Pairs pairs;
  private final PairRecords records;
  private final AntThreads pool;
  private @Nullable Offers offers;

  JavaAnts(Pairs pairs, int threads) {
    this.pairs = pairs;
    this.records = new PairRecords(pairs);
    this.pool = new AntThreads(threads);
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    int[] priced = records.withCosts(generation.costs().cost());
    Function<JavaConstruction, Walker> walkers = walkers(generation);
    BestAnts best = new BestAnts(generation.keep());
    pool.walk(
        generation.ants(),
        () -> {
          Walker walker = walkers.apply(new JavaConstruction(pairs, priced, generation));
          return number -> {
            long score = walker.walk(number, CounterRandom.bits(generation.seed(), number));
            best.offer(number, score, walker::result);
          };
        });
    return best.list().stream().map(ant -> ant.split(pairs.tasks())).toList();
  }

  private Function<JavaConstruction, Walker> walkers(Generation generation) {
    if (generation.search() instanceof Annealing annealing) {
      int[] proposed = records.select(annealing.proposals());
      return ant -> new JavaAnnealer(ant, proposed, generation.costs(), annealing);
    }
    Offers all = Objects.requireNonNullElseGet(offers, () -> Offers.of(pairs));
    offers = all;
    Auction auction = (Auction) generation.search();
    int[] trailBias = all.arrange(auction.trailBias());
    return ant -> new JavaBidder(ant, pairs, all, trailBias, auction);
  }

  @Override
  public int width() {
    return pool.threads();
  }

  @Override
  public void close() {
    pool.close();
  }
}
