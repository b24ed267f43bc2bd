package myrmex.gpu.shared;

import static myrmex.gpu.driver.SameBits.assertSameBits;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
class CudaFillersTest extends ShareKernelContract {
  @BeforeAll
  static void loadDriver() throws Exception {
    StandIn.loadUnlessGpuIsRequired();
  }

  @Override
  Device device() {
    return Device.GPU;
  }

  @ParameterizedTest(name = "slices of {0}")
  @ValueSource(longs = {1, 370, 1_000_000})
  void fillersGiveTheSameBitsHoweverTheWorkIsSliced(long work) throws InterruptedException {
    assertSameBits(
        new CudaFillers(Gpu.find(0).context(), new LaunchSizer(work, work)),
        new JavaFillers(1),
        generation(List.of(varied(work, 40, 2, 1.1), varied(2, 3, 6, 0.8)), 5, 700));
  }

  @Test
  void aPoolOfManyWordsAndAllListsGiveTheSameBits() throws InterruptedException {
    assertSameBits(
        new CudaFillers(Gpu.find(0).context(), new LaunchSizer()),
        new JavaFillers(1),
        generation(List.of(varied(1, Crew.MOST_LISTS, 5, 1)), 1, 4000));
  }

  @Test
  void aDeadlineEndsAnAntThatCannotSucceedAndTheGpuStays() throws InterruptedException {
    try (ShareKernel kernel = ShareKernel.open(Device.GPU, 1, 0, 0)) {
      ShareGeneration endless = generation(List.of(varied(1, 8, 4, 2)), 1, 1L << 40);
      assertThat(kernel.tryRun(endless, System.nanoTime())).isEmpty();
      assertThat(kernel.device()).startsWith("gpu");
    }
  }

  @Test
  void whatShipsHasNoFaultAndWithoutItsBarriersItRaces() throws Exception {
    MutatedPtx<ShareGeneration> ptx =
        new MutatedPtx<>(
            "sharing",
            context -> new CudaFillers(context, new LaunchSizer()),
            generation(List.of(varied(1, 8, 3, 1.1)), 1, 100));
    assertThat(ptx.fault(text -> text)).isEqualTo(MutatedPtx.NO_FAULT);
    ptx.assertThatADeletedBarrierIsARace();
  }
}
