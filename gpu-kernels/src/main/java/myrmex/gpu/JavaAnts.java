package myrmex.gpu;

import java.util.List;

/** The CPU kernel: threads take the ants of a generation one by one. */
final class JavaAnts implements Backend<Generation, List<Ant>> {
  private final Pairs pairs;
  private final PairRecords records;
  private final Workers workers;

  JavaAnts(Pairs pairs, int threads) {
    this.pairs = pairs;
    this.records = new PairRecords(pairs);
    this.workers = new Workers(threads);
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    int[] priced = records.withCosts(generation.market().cost());
    int[] offers = records.select(generation.annealing().proposals());
    BestAnts best = new BestAnts(generation.keep());
    workers.walk(
        generation.ants(),
        () -> {
          JavaAnt ant = new JavaAnt(pairs, priced, offers, generation);
          return number -> best.offer(number, ant.walk(number), ant::bestChoice);
        });
    return best.list();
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
