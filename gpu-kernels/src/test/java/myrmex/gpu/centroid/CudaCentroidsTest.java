package myrmex.gpu.centroid;

import static myrmex.gpu.driver.SameBits.assertSameBits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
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
class CudaCentroidsTest extends CentroidKernelContract {
  @BeforeAll
  static void loadDriver() throws Exception {
    StandIn.loadUnlessGpuIsRequired();
  }

  @Override
  Device device() {
    return Device.GPU;
  }

  @ParameterizedTest(name = "slices of {0}")
  @ValueSource(longs = {1, 7})
  void centroidsGiveTheSameBitsHoweverTheWorkIsSliced(long work) throws InterruptedException {
    Random random = new Random(1);
    List<double[]> shapes = Stream.generate(() -> random.doubles(40).toArray()).limit(20).toList();
    List<double[]> centroids = shapes.subList(0, 3);
    assertSameBits(
        new CudaCentroids(Gpu.find(0).context(), centroids, new LaunchSizer(work, work)),
        new JavaCentroids(centroids),
        shapes);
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

  private static MutatedPtx<List<double[]>> ptx() {
    List<double[]> shapes = List.of(new double[] {1}, new double[] {2});
    return new MutatedPtx<>(
        "centroids", context -> new CudaCentroids(context, shapes, new LaunchSizer()), shapes);
  }

  @Test
  void whatShipsHasNoFault() throws Exception {
    assertThat(ptx().fault(ptx -> ptx)).isEqualTo(MutatedPtx.NO_FAULT);
  }

  @Test
  void blocksThatWriteOneWordRace() throws Exception {
    assertThat(ptx().fault(ptx -> ptx.replace("%ctaid.x", "0")))
        .startsWith("race of two writes")
        .endsWith("block 1");
  }

  @Test
  void aLaneThatMissesAShuffleIsCaught() throws Exception {
    String guarded = "{ .reg .pred skips; setp.eq.s32 skips, %tid.x, 7; } @!skips shfl.sync";
    assertThat(ptx().fault(ptx -> ptx.replaceFirst("shfl\\.sync", guarded)))
        .startsWith("lanes wait for others that never come");
  }

  @Test
  void theHostDownloadsWhatADeletedStoreNeverWrote() throws Exception {
    assertThat(ptx().fault(ptx -> ptx.replaceFirst("st\\.global\\.f64[^;]*;", "")))
        .isEqualTo("read of memory that was never written, at byte 0 of 16 in global memory");
  }

  @Test
  void anUnknownOpcodeOrRegisterIsRefusedByName() throws Exception {
    assertThat(ptx().fault(ptx -> ptx.replace("mul.rn.f64", "mul.f64")))
        .startsWith("unknown opcode mul.f64, line ");
    assertThat(ptx().fault(ptx -> ptx.replace("%ctaid.x", "%clock")))
        .startsWith("unknown operand %clock, line ");
  }
}
