package myrmex.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.centroid.Nearest;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.GpuFunction;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.gpu.driver.StandIn;
import myrmex.gpu.driver.Trial;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Pairs;
import myrmex.gpu.makespan.Scenario;
import myrmex.gpu.packing.PackKernel;
import myrmex.gpu.packing.Weights;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The causes of a fallback that a loaded driver reports. */
class FallbackTest {
  private static final Pairs PAIRS = new Scenario(5000, 8, 4, 1000).pairs;

  @BeforeAll
  static void loadStandIn() throws IOException, InterruptedException {
    StandIn.load();
  }

  /** The stand-in would lose every trial. */
  @BeforeEach
  void preferTheGpu() {
    System.setProperty(Trial.PREFER_GPU, "true");
  }

  @AfterEach
  void forgetThePreference() {
    System.clearProperty(Trial.PREFER_GPU);
  }

  @Test
  void theCheckNamesTheGpuOrTheCause() throws IOException {
    StandIn.pretend(12_040, 1, 9, 1 << 30);
    assertThat(Gpu.check()).isEqualTo("gpu (stand-in 0)");

    StandIn.pretend(12_040, 1, 9, 0);
    assertThatThrownBy(Gpu::check).hasMessageStartingWith("too little memory");
  }

  @Test
  void autoLeavesASlowerGpuAndRemembersTheTrial() throws IOException {
    System.clearProperty(Trial.PREFER_GPU);
    StandIn.pretend(12_040, 1, 9, 1 << 30);
    List<String> devices = autoDevices();
    assertThat(devices)
        .allMatch(
            device -> device.matches("cpu \\(slower GPU: in a trial, .* times as long as .*\\)"));
    assertThat(AntKernel.TRIAL.favoursGpu(1000, 0)).isFalse();

    // Another trial would run out of memory.
    StandIn.pretend(12_040, 1, 9, 0);
    assertThat(autoDevices()).isEqualTo(devices);
  }

  private static List<String> autoDevices() {
    Weights weights = new Weights(List.of(new int[] {1}), new int[] {1});
    try (AntKernel ants = AntKernel.open(Device.AUTO, PAIRS, 1000, 0, 0);
        PackKernel packers = PackKernel.open(Device.AUTO, weights, 1000, 0, 0);
        CentroidKernel centroids = CentroidKernel.open(Device.AUTO, List.of(new double[1]), 0)) {
      return List.of(ants.device(), packers.device(), centroids.device());
    }
  }

  @Test
  void aCallerThatSizesItsWorkHearsOfTheHandOver() throws Exception {
    Scenario scenario = new Scenario(30, 4, 3, 1000);
    StandIn.pretend(12_040, 1, 9, 1 << 30);
    try (AntKernel auto = AntKernel.open(Device.AUTO, scenario.pairs, 3, 0, 0)) {
      assertThat(auto.width()).isEqualTo(16);
      StandIn.pretend(12_040, 1, 9, 0);

      assertThat(auto.tryRun(scenario.generation())).isEmpty();
      assertThat(auto.width()).isEqualTo(3);
      assertThat(auto.tryRun(scenario.generation())).isPresent();
    }
  }

  @Test
  void aProcessKeepsOneContextAndOneCopyOfAModuleOnEachGpu() throws IOException {
    StandIn.pretend(12_040, 2, 9, 1 << 30);
    GpuContext context = Gpu.find(0).context();
    GpuFunction function = context.function("annealing", "walk_ants");
    Gpu.check();

    assertThat(Gpu.find(2).context()).isSameAs(context).isNotSameAs(Gpu.find(1).context());
    assertThat(context.function("annealing", "walk_ants")).isSameAs(function);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "11080|1|9|1000000000|old driver: it supports CUDA 11.8, and 12.4 or later is needed",
        "12040|0|9|1000000000|no GPU: the driver sees no device",
        "13000|1|6|1000000000|old GPU: stand-in 0 has compute capability 6.0, and 7.0 or later is needed",
        "12040|1|9|1048576|too little memory: stand-in 0 has 1 MiB free, and this problem needs 3 MiB"
      })
  void autoFallsBackAndGpuFailsWithTheSameCause(
      int driver, int devices, int major, long freeBytes, String cause) throws IOException {
    StandIn.pretend(driver, devices, major, freeBytes);
    try (AntKernel kernel = AntKernel.open(Device.AUTO, PAIRS, 2, 0, 0)) {
      assertThat(kernel.device()).isEqualTo("cpu (" + cause + ")");
    }
    assertThatThrownBy(() -> AntKernel.open(Device.GPU, PAIRS, 2, 0, 0))
        .isInstanceOf(GpuUnavailableException.class)
        .hasMessage(cause);
  }

  @Test
  void aGpuThatFillsUpMidwayHandsOverToTheTwin() throws Exception {
    Scenario scenario = new Scenario(30, 4, 3, 1000);
    StandIn.pretend(12_040, 1, 9, 1 << 30);
    try (AntKernel auto = AntKernel.open(Device.AUTO, scenario.pairs, 1, 0, 0);
        AntKernel gpu = AntKernel.open(Device.GPU, scenario.pairs, 1, 0, 0);
        AntKernel cpu = AntKernel.open(Device.CPU, scenario.pairs, 1, 0, 0)) {
      StandIn.pretend(12_040, 1, 9, 0);
      assertThat(auto.run(scenario.generation()))
          .usingRecursiveComparison()
          .isEqualTo(cpu.run(scenario.generation()));
      assertThat(auto.device()).isEqualTo("cpu (too little memory: the GPU is full)");
      assertThatThrownBy(() -> gpu.run(scenario.generation()))
          .hasMessage("too little memory: the GPU is full");
    }
  }

  @Test
  void centroidsFallBackAtTheStartAndMidway() throws IOException {
    List<double[]> centroids = List.of(new double[] {0}, new double[] {5});
    StandIn.pretend(12_040, 0, 9, 1 << 30);
    try (CentroidKernel kernel = CentroidKernel.open(Device.AUTO, centroids, 0)) {
      assertThat(kernel.device()).isEqualTo("cpu (no GPU: the driver sees no device)");
    }
    StandIn.pretend(12_040, 1, 9, 1 << 30);
    try (CentroidKernel kernel = CentroidKernel.open(Device.AUTO, centroids, 0)) {
      assertThat(kernel.device()).isEqualTo("gpu (stand-in 0)");
      StandIn.pretend(12_040, 1, 9, 0);

      assertThat(kernel.assign(List.of(new double[] {3}))).containsExactly(new Nearest(1, 4));
      assertThat(kernel.device()).isEqualTo("cpu (too little memory: the GPU is full)");
    }
  }

  @Test
  void islandsTakeTheGpusInTurnAndGiveTheirMemoryBack() throws Exception {
    StandIn.pretend(12_040, 2, 9, 3 << 20);
    for (int island = 0; island < 20; island++) {
      try (AntKernel kernel = AntKernel.open(Device.AUTO, PAIRS, 2, island, 0)) {
        assertThat(kernel.device()).isEqualTo("gpu (stand-in " + island % 2 + ")");
      }
    }
  }
}
