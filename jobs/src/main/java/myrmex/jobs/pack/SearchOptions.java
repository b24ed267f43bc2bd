package myrmex.jobs.pack;

import java.io.IOException;
import myrmex.colony.packing.Packer;
import myrmex.core.BadInputException;
import myrmex.gpu.Device;
import myrmex.gpu.packing.PackKernel;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.schedule.BudgetOptions;
import myrmex.jobs.stage.SeedOption;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how the search runs. */
final class SearchOptions {
  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: colony.")
  private Packer.Method method = Packer.Method.COLONY;

  @Mixin private BudgetOptions budget = new BudgetOptions();

  @Mixin private SeedOption seed = new SeedOption();

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Where the kernel runs: ${COMPLETION-CANDIDATES}. Default: auto.")
  private Device device = Device.AUTO;

  long seed() {
    return seed.seed();
  }

  SearchSettings settings(Engine engine) throws IOException {
    if (method == Packer.Method.GREEDY && device == Device.GPU) {
      throw new BadInputException(
          "--algorithm greedy runs on the CPU only; leave out --device gpu.");
    }
    return new SearchSettings(
        method, budget.budget(engine, device, PackKernel.TRIAL), seed.seed(), device);
  }
}
