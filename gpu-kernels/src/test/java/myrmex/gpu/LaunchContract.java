package myrmex.gpu;

import static myrmex.gpu.PackKernelContract.filled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.centroid.CudaCentroids;
import myrmex.gpu.centroid.JavaCentroids;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.Slices;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.CudaAnts;
import myrmex.gpu.makespan.JavaAnts;
import myrmex.gpu.packing.CudaPackers;
import myrmex.gpu.packing.JavaPackers;
import myrmex.gpu.packing.PackKernel;
import myrmex.gpu.packing.PackOrders;
import myrmex.gpu.packing.Weights;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the launchers must do with work that takes more than one launch. */
abstract class LaunchContract {
  private static GpuContext context() {
    return Gpu.find(0).context();
  }

  private static <I, O> void assertSameBits(Backend<I, O> gpu, Backend<I, O> twin, I input)
      throws InterruptedException {
    try (gpu;
        twin) {
      assertThat(gpu.run(input)).usingRecursiveComparison().isEqualTo(twin.run(input));
    }
  }

  @ParameterizedTest(name = "{0} tasks, slices of {1}, rates {2}")
  @CsvSource({
    "70, 1, false",
    "70, 1, true",
    "70, 37, false",
    "70, 1000000, true",
    "3201, 300, false"
  })
  void antsGiveTheSameBitsHoweverTheWorkIsSliced(int tasks, long work, boolean rates)
      throws InterruptedException {
    Scenario scenario = new Scenario(tasks, 5, 4, 1000);
    scenario.rate = rates ? new int[] {5, 1, 3, 2, 4} : new int[0];
    scenario.target *= rates ? 2 : 1;
    assertSameBits(
        new CudaAnts(context(), scenario.pairs, new Slices(work, work)),
        new JavaAnts(scenario.pairs, 1),
        scenario.generation());
  }

  @ParameterizedTest(name = "{0} tasks, slices of {1}")
  @CsvSource({"70, 1", "70, 37", "3201, 300"})
  void biddersGiveTheSameBitsHoweverTheWorkIsSliced(int tasks, long work)
      throws InterruptedException {
    Scenario scenario = new Scenario(tasks, 5, 4, 1000);
    scenario.steps = 10_000;
    assertSameBits(
        new CudaAnts(context(), scenario.pairs, new Slices(work, work)),
        new JavaAnts(scenario.pairs, 1),
        scenario.auction());
  }

  @ParameterizedTest(name = "slices of {0}")
  @ValueSource(longs = {1, 37, 1_000_000})
  void packersGiveTheSameBitsHoweverTheWorkIsSliced(long work) throws InterruptedException {
    Weights weights = PackKernelContract.weights(40, 12, 5, 0.98);
    int[] start = IntStream.range(0, 40).map(one -> one % 5).toArray();
    assertSameBits(
        new CudaPackers(context(), weights, new Slices(work, work)),
        new JavaPackers(weights, 1),
        new PackOrders(
            5,
            3,
            1,
            new PackOrders.Outset(start, filled(40, PackOrders.ALWAYS / 5), true),
            new PackOrders.Cooling(60, 300_000, 0, 2, PackOrders.WIDTH),
            new PackOrders.Homes(start, 20, 50_000)));
  }

  @ParameterizedTest(name = "slices of {0}")
  @ValueSource(longs = {1, 7})
  void centroidsGiveTheSameBitsHoweverTheWorkIsSliced(long work) throws InterruptedException {
    Random random = new Random(1);
    List<double[]> shapes = Stream.generate(() -> random.doubles(40).toArray()).limit(20).toList();
    List<double[]> centroids = shapes.subList(0, 3);
    assertSameBits(
        new CudaCentroids(context(), centroids, new Slices(work, work)),
        new JavaCentroids(centroids),
        shapes);
  }

  @Test
  void manyGuidesGoUpAndManyTiedAntsComeDown() throws InterruptedException {
    Scenario scenario = new Scenario(9, 3, 3, 4);
    scenario.steps = 5;
    scenario.guides = IntStream.range(0, 101).mapToObj(i -> scenario.guides.get(i % 2)).toList();
    scenario.ants = 150;
    scenario.keep = 40;
    assertSameBits(
        new CudaAnts(context(), scenario.pairs, new Slices()),
        new JavaAnts(scenario.pairs, 1),
        scenario.generation());
  }

  @Test
  void anInterruptEndsAGenerationThatWouldTakeDays() throws InterruptedException {
    Scenario scenario = new Scenario(40, 6, 4, 1000);
    scenario.steps = 1L << 40;
    try (AntKernel kernel = AntKernel.open(Device.GPU, scenario.pairs, 1, 0)) {
      FutureTask<List<Ant>> endless = new FutureTask<>(() -> kernel.run(scenario.generation()));
      Thread thread = new Thread(endless);
      thread.start();
      thread.join(200);
      thread.interrupt();

      assertThatThrownBy(endless::get)
          .isInstanceOf(ExecutionException.class)
          .hasCauseInstanceOf(InterruptedException.class);
    }
  }

  @Test
  void aDeadlineEndsAPackingThatCannotSucceedAndTheGpuStays() throws InterruptedException {
    Weights overfull = PackKernelContract.weights(40, 12, 5, 1.5);
    PackOrders endless =
        new PackOrders(
            5,
            1,
            1,
            new PackOrders.Outset(filled(40, PackOrders.NONE), new int[40], false),
            new PackOrders.Cooling(1 << 24, 0, 0, 1, PackOrders.WIDTH),
            PackKernelContract.homeless(40));
    try (PackKernel kernel = PackKernel.open(Device.GPU, overfull, 1, 0)) {
      assertThat(kernel.tryRun(endless, System.nanoTime())).isEmpty();
      assertThat(kernel.device()).startsWith("gpu");
    }
  }

  @Test
  void anInterruptedThreadAssignsNoShapesAndStaysInterrupted() {
    List<double[]> shapes = List.of(new double[] {1});
    try (CentroidKernel kernel = CentroidKernel.open(Device.GPU, shapes, 0)) {
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> kernel.assign(shapes)).isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
