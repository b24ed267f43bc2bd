package myrmex.gpu;

import java.util.List;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.JCudaDriver;
import myrmex.gpu.Generation.Annealing;
import myrmex.gpu.Generation.Construction;
import myrmex.gpu.Generation.Market;

/** The GPU kernel: launches {@code ants.cu} through JCuda, one warp to an ant. */
final class CudaAnts implements AntKernel {

  private static final int ANTS_PER_MULTIPROCESSOR = 16;

  /** Past this much shared memory an ant, too few ants fit on a multiprocessor. */
  private static final int MOST_SHARED_BYTES = 12 * 1024;

  /** An allowance for a generation's arrays, per pair and per task; proposals repeat pairs. */
  private static final int BYTES_PER_PAIR = 64;

  private static final int BYTES_PER_TASK = 256;
  private static final int MIB = 1 << 20;

  /** The kernel's pointer parameters, in its order. */
  private enum Buffer {
    FIRST,
    RECORDS,
    PULL,
    GUIDES,
    SURCHARGE,
    RATE,
    PROPOSALS,
    OFFERS,
    FIRST_PROPOSAL,
    EXPONENTIAL,
    GUMBEL,
    WORKSPACE,
    BEST_CHOICE,
    BEST_SCORE
  }

  private final Gpu gpu;
  private final Pairs pairs;
  private final PairRecords records;
  private final LoadedKernel<Buffer> kernel;
  private final DeviceMemory<Buffer> memory;

  /** An ant's working state: two longs a machine and an int a task, rounded up to whole longs. */
  private final long stateBytes;

  private final int width;

  CudaAnts(Gpu gpu, Pairs pairs) {
    this.gpu = gpu;
    this.pairs = pairs;
    this.stateBytes = Sizeof.LONG * (2L * pairs.machines() + (pairs.tasks() + 1) / 2);
    this.kernel = new LoadedKernel<>(gpu, "ants", "walk_ants", Buffer.class);
    this.memory = kernel.memory();
    try {
      this.width = antsThatFit();
      allocate();
    } catch (CudaException | GpuUnavailableException e) {
      close();
      throw e instanceof CudaException refusal ? Gpu.unavailable(refusal) : e;
    }
    this.records = new PairRecords(pairs);
  }

  /** Takes at most half of what is free, since islands may share a GPU. */
  private int antsThatFit() {
    long[] free = new long[1];
    JCudaDriver.cuMemGetInfo(free, new long[1]);
    long common = (long) BYTES_PER_PAIR * pairs.count() + (long) BYTES_PER_TASK * pairs.tasks();
    long perAnt = stateBytes + (long) Sizeof.INT * pairs.tasks() + Sizeof.LONG;
    long fit = (free[0] - common) / 2 / perAnt;
    if (fit < 1) {
      throw new GpuUnavailableException(
          "too little memory: %s has %d MiB free, and this problem needs %d MiB"
              .formatted(gpu.name(), free[0] / MIB, (common + 2 * perAnt) / MIB + 1));
    }
    return (int) Math.min(fit, (long) ANTS_PER_MULTIPROCESSOR * gpu.multiprocessors());
  }

  private void allocate() {
    memory.upload(Buffer.FIRST, pairs.first());
    memory.upload(Buffer.EXPONENTIAL, Noise.EXPONENTIAL);
    memory.upload(Buffer.GUMBEL, Noise.GUMBEL);
    memory.reserve(Buffer.RECORDS, (long) Sizeof.INT * PairRecords.SIZE * pairs.count());
    memory.reserve(Buffer.WORKSPACE, sharedBytes() > 0 ? 0 : stateBytes * width);
    memory.reserve(Buffer.BEST_CHOICE, (long) Sizeof.INT * pairs.tasks() * width);
    memory.reserve(Buffer.BEST_SCORE, (long) Sizeof.LONG * width);
  }

  private int sharedBytes() {
    return stateBytes <= MOST_SHARED_BYTES ? (int) stateBytes : 0;
  }

  @Override
  public List<Ant> run(Generation generation) {
    try {
      return launch(generation);
    } catch (CudaException e) {
      throw Gpu.unavailable(e);
    }
  }

  private List<Ant> launch(Generation generation) {
    kernel.enter();
    memory.upload(Buffer.RECORDS, records.withCosts(generation.market().cost()));
    memory.upload(Buffer.PULL, generation.construction().pull());
    memory.upload(Buffer.GUIDES, generation.construction().guides().toArray(int[][]::new));
    memory.upload(Buffer.SURCHARGE, generation.market().surcharge());
    memory.upload(Buffer.RATE, generation.market().rate());
    memory.upload(Buffer.PROPOSALS, generation.annealing().proposals());
    memory.upload(Buffer.OFFERS, records.select(generation.annealing().proposals()));
    memory.upload(Buffer.FIRST_PROPOSAL, generation.annealing().firstProposal());
    BestAnts best = new BestAnts(generation.keep());
    for (int firstAnt = 0; firstAnt < generation.ants(); firstAnt += width) {
      int ants = Math.min(width, generation.ants() - firstAnt);
      kernel.launch(ants, sharedBytes(), Pointer.to(orders(generation, firstAnt)));
      long[] scores = memory.downloadLongs(Buffer.BEST_SCORE, ants);
      for (int block = 0; block < ants; block++) {
        int row = block;
        best.offer(
            firstAnt + row,
            scores[row],
            () -> memory.downloadInts(Buffer.BEST_CHOICE, row, pairs.tasks()));
      }
    }
    return best.list();
  }

  /** The kernel's {@code Orders} struct: all its fields are 64 bits wide, so it has no padding. */
  private long[] orders(Generation generation, int firstAnt) {
    Construction construction = generation.construction();
    Market market = generation.market();
    Annealing annealing = generation.annealing();
    return new long[] {
      pairs.tasks(),
      pairs.machines(),
      sharedBytes() > 0 ? 0 : stateBytes / Sizeof.LONG,
      generation.seed(),
      firstAnt,
      construction.guides().size(),
      construction.redo(),
      construction.temperature(),
      construction.backward() ? 1 : 0,
      market.costShift(),
      market.target(),
      market.rise(),
      market.fall(),
      market.rate().length,
      annealing.proposals().length,
      annealing.steps(),
      annealing.sweep(),
      annealing.temperature(),
      annealing.cooling()
    };
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public String device() {
    return kernel.device();
  }

  @Override
  public void close() {
    kernel.close();
  }
}
