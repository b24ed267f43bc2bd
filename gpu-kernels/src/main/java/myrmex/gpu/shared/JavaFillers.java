package myrmex.gpu.shared;

import java.util.List;
import java.util.stream.Stream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntThreads;
import myrmex.gpu.ant.BestAnts;
import myrmex.gpu.driver.Backend;

/** The sharing kernel on the CPU. */
final class JavaFillers implements Backend<ShareGeneration, List<Ant>> {
  private final AntThreads pool;

  JavaFillers(int threads) {
    pool = new AntThreads(threads);
  }

  @Override
  public List<Ant> run(ShareGeneration generation) throws InterruptedException {
    List<BestAnts> best =
        Stream.generate(() -> new BestAnts(1)).limit(generation.crews().size()).toList();
    pool.walk(
        generation.ants(),
        () ->
            number -> {
              JavaFiller ant = new JavaFiller(generation, number);
              best.get(number % best.size()).offer(number, ant.walk(), ant::row);
            });
    return best.stream().map(ofCrew -> ofCrew.list().get(0)).toList();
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
