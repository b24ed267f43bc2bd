package myrmex.queue.usage;

import java.util.Arrays;
import myrmex.queue.Ending;
import myrmex.queue.Run;

/** What a group of ended runs took and wasted. A figure that the log does not show is NaN. */
public final class Consumption {
  private static final Waste[] KINDS = Waste.values();

  private final WasteSum[] waste = new WasteSum[KINDS.length];
  private final long[] endings = new long[Ending.values().length];
  private long runs;
  private double coreHours;
  private double gpuHours = Double.NaN;
  private long waits;
  private double waitSeconds;

  Consumption() {
    Arrays.setAll(waste, unused -> new WasteSum());
  }

  @SuppressWarnings("EnumOrdinal") // The arrays never leave this class.
  void add(Run run) {
    runs++;
    endings[run.ending().ordinal()]++;
    coreHours += run.coreHours();
    double onGpus = run.request().gpus() * run.hours();
    if (!Double.isNaN(onGpus)) {
      gpuHours = Double.isNaN(gpuHours) ? onGpus : gpuHours + onGpus;
    }
    if (!Double.isNaN(run.waitS())) {
      waits++;
      waitSeconds += run.waitS();
    }
    for (int kind = 0; kind < KINDS.length; kind++) {
      waste[kind].add(KINDS[kind], run);
    }
  }

  public long runs() {
    return runs;
  }

  @SuppressWarnings("EnumOrdinal")
  public long runs(Ending ending) {
    return endings[ending.ordinal()];
  }

  public double coreHours() {
    return coreHours;
  }

  public double gpuHours() {
    return gpuHours;
  }

  public double meanWaitS() {
    return waitSeconds / waits;
  }

  @SuppressWarnings("EnumOrdinal")
  public WasteSum waste(Waste kind) {
    return waste[kind.ordinal()];
  }
}
