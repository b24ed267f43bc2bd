package myrmex.gpu.makespan;

import static myrmex.gpu.driver.SameBits.assertSameBits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.MutatedPtx;
import myrmex.gpu.driver.StandIn;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped PTX and its launcher: the contract, work that takes several launches, and faults. */
class CudaAntsTest extends AntKernelContract {
  @BeforeAll
  static void loadDriver() throws Exception {
    StandIn.loadUnlessGpuIsRequired();
  }

  @Override
  Device device() {
    return Device.GPU;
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
        new CudaAnts(Gpu.find(0).context(), scenario.pairs, new LaunchSizer(work, work)),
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
        new CudaAnts(Gpu.find(0).context(), scenario.pairs, new LaunchSizer(work, work)),
        new JavaAnts(scenario.pairs, 1),
        scenario.auction());
  }

  @Test
  void manyGuidesGoUpAndManyTiedAntsComeDown() throws InterruptedException {
    Scenario scenario = new Scenario(9, 3, 3, 4);
    scenario.steps = 5;
    scenario.guides = IntStream.range(0, 101).mapToObj(i -> scenario.guides.get(i % 2)).toList();
    scenario.ants = 150;
    scenario.keep = 40;
    assertSameBits(
        new CudaAnts(Gpu.find(0).context(), scenario.pairs, new LaunchSizer()),
        new JavaAnts(scenario.pairs, 1),
        scenario.generation());
  }

  @Test
  void anInterruptEndsAGenerationThatWouldTakeDays() throws InterruptedException {
    Scenario scenario = new Scenario(40, 6, 4, 1000);
    scenario.steps = 1L << 40;
    try (AntKernel kernel = AntKernel.open(Device.GPU, scenario.pairs, 1, 0, 0)) {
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

  private static MutatedPtx<Generation> ptx(String module, Scenario scenario) {
    return new MutatedPtx<>(
        module,
        context -> new CudaAnts(context, scenario.pairs, new LaunchSizer()),
        module.equals("auction") ? scenario.auction() : scenario.generation());
  }

  @ParameterizedTest
  @ValueSource(strings = {"annealing", "auction"})
  void whatShipsHasNoFaultAndADeletedBarrierIsARace(String module) throws Exception {
    MutatedPtx<Generation> shipped = ptx(module, new Scenario(40, 6, 4, 1000));

    assertThat(shipped.fault(ptx -> ptx)).isEqualTo(MutatedPtx.NO_FAULT);
    shipped.assertThatADeletedBarrierIsARace();
  }

  @Test
  void aGuideToThePairAfterTheLastIsOutOfBounds() throws Exception {
    Scenario scenario = new Scenario(40, 6, 4, 1000);
    scenario.redo = 0;
    scenario.guides.get(0)[0] = scenario.pairs.count();
    assertThat(ptx("annealing", scenario).fault(ptx -> ptx))
        .startsWith("access out of bounds")
        .contains("in global memory; walk_ants, line ");
  }

  @Test
  void aMachineThatDoesNotExistIsOutOfBoundsInSharedMemory() throws Exception {
    Scenario scenario = new Scenario(40, 6, 4, 1000);
    scenario.redo = 0;
    scenario.pairs.machine()[scenario.guides.get(0)[0]] = 1000;
    assertThat(ptx("annealing", scenario).fault(ptx -> ptx))
        .startsWith("access out of bounds")
        .contains("in shared memory; walk_ants, line ");
  }
}
