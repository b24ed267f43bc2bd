package myrmex.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jcuda.CudaException;
import myrmex.gpu.centroid.CudaCentroids;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.Slices;
import myrmex.gpu.makespan.CudaAnts;
import myrmex.gpu.makespan.Generation;
import myrmex.gpu.packing.CudaPackers;
import myrmex.gpu.packing.PackOrders;
import myrmex.gpu.packing.Weights;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stand-in catches faults that are put into the shipped PTX, or into its inputs. */
class StandInFaultTest {
  private static final Pattern BARRIER = Pattern.compile("bar\\.warp\\.sync[^;]*;");

  private final Scenario scenario = new Scenario(40, 6, 4, 1000);

  @BeforeAll
  static void loadStandIn() throws IOException, InterruptedException {
    StandIn.load();
  }

  private static <I, O> Optional<String> faultOf(
      GpuContext context, Function<GpuContext, Backend<I, O>> launcher, I input)
      throws InterruptedException {
    try (Backend<I, O> backend = launcher.apply(context)) {
      backend.run(input);
      return Optional.empty();
    } catch (CudaException e) {
      return Optional.of(StandIn.lastFault());
    }
  }

  /** Runs a small input through one module, after a change to its text. */
  private Optional<String> faultOf(String module, UnaryOperator<String> mutation)
      throws InterruptedException {
    GpuContext context =
        new GpuContext(
            Gpu.find(0),
            name ->
                name.equals(module)
                    ? mutation.apply(GpuContext.shippedPtx(name))
                    : GpuContext.shippedPtx(name));
    List<double[]> shapes = List.of(new double[] {1}, new double[] {2});
    Weights weights = PackKernelContract.weights(20, 40, 3, 0.98);
    Generation generation = module.equals("auction") ? scenario.auction() : scenario.generation();
    return switch (module) {
      case "annealing", "auction" ->
          faultOf(context, on -> new CudaAnts(on, scenario.pairs, new Slices()), generation);
      case "packing" ->
          faultOf(context, on -> new CudaPackers(on, weights, new Slices()), orders());
      default -> faultOf(context, on -> new CudaCentroids(on, shapes, new Slices()), shapes);
    };
  }

  private static PackOrders orders() {
    int[] start = IntStream.range(0, 20).map(one -> one % 3).toArray();
    return new PackOrders(
        3,
        1,
        1,
        new PackOrders.Outset(start, PackKernelContract.filled(20, PackOrders.ALWAYS / 5), true),
        new PackOrders.Cooling(20, 300_000, 0, 2, PackOrders.WIDTH),
        PackKernelContract.homeless(20));
  }

  private String fault(String module, UnaryOperator<String> mutation) throws InterruptedException {
    return faultOf(module, mutation).orElse("no fault");
  }

  @ParameterizedTest
  @ValueSource(strings = {"annealing", "auction", "packing", "centroids"})
  void whatShipsHasNoFault(String module) throws InterruptedException {
    assertThat(faultOf(module, ptx -> ptx)).isEmpty();
  }

  /** Not each deletion is a fault: where two barriers follow each other, one is enough. */
  @ParameterizedTest
  @ValueSource(strings = {"annealing", "auction", "packing"})
  void oneDeletedBarrierIsARace(String module) throws InterruptedException {
    List<String> faults = new ArrayList<>();
    for (MatchResult barrier : BARRIER.matcher(GpuContext.shippedPtx(module)).results().toList()) {
      faultOf(module, ptx -> ptx.substring(0, barrier.start()) + ptx.substring(barrier.end()))
          .ifPresent(faults::add);
    }
    assertThat(faults).hasSizeGreaterThan(3).allMatch(fault -> fault.startsWith("race of "));
  }

  @Test
  void blocksThatWriteOneWordRace() throws InterruptedException {
    assertThat(fault("centroids", ptx -> ptx.replace("%ctaid.x", "0")))
        .startsWith("race of two writes")
        .endsWith("block 1");
  }

  @Test
  void aLaneThatMissesAShuffleIsCaught() throws InterruptedException {
    String guarded = "{ .reg .pred skips; setp.eq.s32 skips, %tid.x, 7; } @!skips shfl.sync";
    assertThat(fault("centroids", ptx -> ptx.replaceFirst("shfl\\.sync", guarded)))
        .startsWith("lanes wait for others that never come");
  }

  @Test
  void aGuideToThePairAfterTheLastIsOutOfBounds() throws InterruptedException {
    scenario.redo = 0;
    scenario.guides.get(0)[0] = scenario.pairs.count();
    assertThat(fault("annealing", ptx -> ptx))
        .startsWith("access out of bounds")
        .contains("in global memory; walk_ants, line ");
  }

  @Test
  void aMachineThatDoesNotExistIsOutOfBoundsInSharedMemory() throws InterruptedException {
    scenario.redo = 0;
    scenario.pairs.machine()[scenario.guides.get(0)[0]] = 1000;
    assertThat(fault("annealing", ptx -> ptx))
        .startsWith("access out of bounds")
        .contains("in shared memory; walk_ants, line ");
  }

  @Test
  void aKernelReadsWhatDeletedStoresNeverWrote() throws InterruptedException {
    assertThat(fault("packing", ptx -> ptx.replaceAll("st\\.(global\\.)?u32[^;]*;", "")))
        .startsWith("read of memory that was never written")
        .contains("walk_packers, line ");
  }

  @Test
  void theHostDownloadsWhatADeletedStoreNeverWrote() throws InterruptedException {
    assertThat(fault("centroids", ptx -> ptx.replaceFirst("st\\.global\\.f64[^;]*;", "")))
        .isEqualTo("read of memory that was never written, at byte 0 of 16 in global memory");
  }

  @Test
  void anUnknownOpcodeOrRegisterIsRefusedByName() throws InterruptedException {
    assertThat(fault("centroids", ptx -> ptx.replace("mul.rn.f64", "mul.f64")))
        .startsWith("unknown opcode mul.f64, line ");
    assertThat(fault("centroids", ptx -> ptx.replace("%ctaid.x", "%clock")))
        .startsWith("unknown operand %clock, line ");
  }
}
