package myrmex.gpu.makespan;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.BestAnts;
import myrmex.gpu.ant.Noise;
import myrmex.gpu.ant.Workers;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.makespan.Generation.Annealing;
import org.jspecify.annotations.Nullable;

/** The CPU kernel: threads take the ants of a generation one by one. */
public final class JavaAnts implements Backend<Generation, List<Ant>> {
  /** One thread's ant, which takes one walk after another. */
  interface Walker {
    /** Runs the ant with this number and this key to its random draws, and returns its score. */
    long walk(int number, long key);

    /** What the last walk brought home, as {@link Ant#split} takes it. */
    int[] result();
  }

  private final Pairs pairs;
  private final PairRecords records;
  private final Workers workers;
  private @Nullable Offers offers;

  public JavaAnts(Pairs pairs, int threads) {
    this.pairs = pairs;
    this.records = new PairRecords(pairs);
    this.workers = new Workers(threads);
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    int[] priced = records.withCosts(generation.market().cost());
    Function<JavaAnt, Walker> walkers = walkers(generation);
    BestAnts best = new BestAnts(generation.keep());
    workers.walk(
        generation.ants(),
        () -> {
          Walker walker = walkers.apply(new JavaAnt(pairs, priced, generation));
          return number -> {
            long score = walker.walk(number, Noise.bits(generation.seed(), number));
            best.offer(number, score, walker::result);
          };
        });
    return best.list().stream().map(ant -> ant.split(pairs.tasks())).toList();
  }

  private Function<JavaAnt, Walker> walkers(Generation generation) {
    if (generation.search() instanceof Annealing annealing) {
      int[] proposed = records.select(annealing.proposals());
      return ant -> new JavaAnnealer(ant, proposed, generation.market(), annealing);
    }
    Offers all = Objects.requireNonNullElseGet(offers, () -> Offers.of(pairs));
    offers = all;
    Auction auction = (Auction) generation.search();
    int[] pull = all.arrange(auction.pull());
    return ant -> new JavaBidder(ant, pairs, all, pull, auction);
  }

  @Override
  public int width() {
    return workers.threads();
  }

  @Override
  public void close() {
    workers.close();
  }
}
