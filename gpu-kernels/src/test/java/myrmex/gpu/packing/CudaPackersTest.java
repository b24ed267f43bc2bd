package myrmex.gpu.packing;

import static myrmex.gpu.driver.SameBits.assertSameBits;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import myrmex.gpu.Device;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.MutatedPtx;
import myrmex.gpu.driver.StandIn;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped PTX and its launcher: the contract, work that takes several launches, and faults. */
class CudaPackersTest extends PackKernelContract {
  @BeforeAll
  static void loadDriver() throws Exception {
    StandIn.loadUnlessGpuIsRequired();
  }

  @Override
  Device device() {
    return Device.GPU;
  }

  @ParameterizedTest(name = "slices of {0}")
  @ValueSource(longs = {1, 37, 1_000_000})
  void packersGiveTheSameBitsHoweverTheWorkIsSliced(long work) throws InterruptedException {
    Weights weights = withTypesAndLimits(weights(40, 12, 5, 0.98));
    int[] start = IntStream.range(0, 40).map(one -> one % 5).toArray();
    assertSameBits(
        new CudaPackers(Gpu.find(0).context(), weights, new LaunchSizer(work, work)),
        new JavaPackers(weights, 1),
        new PackGeneration(
            typesOf(5, weights),
            3,
            1,
            BREACH,
            new PackGeneration.Construction(start, filled(40, PackGeneration.ALWAYS / 5), true),
            new PackGeneration.Annealing(60, 300_000, 0, 2, PackGeneration.WIDTH),
            moveLimit(start, 20)));
  }

  @Test
  void aDeadlineEndsAPackingThatCannotSucceedAndTheGpuStays() throws InterruptedException {
    Weights overfull = weights(40, 12, 5, 1.5);
    PackGeneration endless =
        new PackGeneration(
            new int[5],
            1,
            1,
            BREACH,
            new PackGeneration.Construction(filled(40, PackGeneration.NONE), new int[40], false),
            new PackGeneration.Annealing(1 << 24, 0, 0, 1, PackGeneration.WIDTH),
            PackGeneration.MoveLimit.none(40));
    try (PackKernel kernel = PackKernel.open(Device.GPU, overfull, 1, 0, 0)) {
      assertThat(kernel.tryRun(endless, System.nanoTime())).isEmpty();
      assertThat(kernel.device()).startsWith("gpu");
    }
  }

  private static MutatedPtx<PackGeneration> ptx() {
    int[] start = IntStream.range(0, 20).map(one -> one % 3).toArray();
    return new MutatedPtx<>(
        "packing",
        context -> new CudaPackers(context, weights(20, 40, 3, 0.98), new LaunchSizer()),
        new PackGeneration(
            new int[3],
            1,
            1,
            BREACH,
            new PackGeneration.Construction(start, filled(20, PackGeneration.ALWAYS / 5), true),
            new PackGeneration.Annealing(20, 300_000, 0, 2, PackGeneration.WIDTH),
            PackGeneration.MoveLimit.none(20)));
  }

  @Test
  void whatShipsHasNoFaultAndADeletedBarrierIsARace() throws Exception {
    assertThat(ptx().fault(ptx -> ptx)).isEqualTo(MutatedPtx.NO_FAULT);
    ptx().assertThatADeletedBarrierIsARace();
  }

  @Test
  void aKernelReadsWhatDeletedStoresNeverWrote() throws Exception {
    assertThat(ptx().fault(ptx -> ptx.replaceAll("st\\.(global\\.)?u32[^;]*;", "")))
        .startsWith("read of memory that was never written")
        .contains("walk_packers, line ");
  }
}
